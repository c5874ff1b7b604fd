"""Setup's panel for a relay: its address and key are tested, and then kept."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLineEdit, QPushButton
from shiboken6 import isValid

from consoles import style
from consoles.launcher.editor import Editor
from consoles.launcher.widgets import ConfirmButton, field, panel, paragraph, push_button
from consoles.layouts import Item, row
from showctl.client.relay.access import keep_key, kept_access, read_pasted
from showctl.errors import Unusable
from showctl.offline import load_rig, name_relay, rewrite_rig
from showctl.protocol.relay_link import RelayAccess
from showctl.protocol.relay_wire import KEY_PREFIX

ABOUT = (
    "With a relay, guests join over mobile data or from home, and there is room for thousands. "
    "Whoever runs the relay gives you its address and a key."
)
KEY_HELP = "It is kept on this computer, and never in the show’s files."
WORKS = "✓  The relay answers, and accepts the key."


class RelayForm:
    def __init__(self, page: Editor) -> None:
        self._page = page
        link = load_rig(page.file).crowd.relay
        self._saved = kept_access(link) if link else None
        self._address, self._key = QLineEdit(self._saved.short_address if self._saved else ""), QLineEdit()
        self._address.setPlaceholderText("Such as quiz.example.com")
        self._key.setPlaceholderText("Saved" if self._saved and self._saved.secret else f"Begins with {KEY_PREFIX}-")
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        self._outcome = paragraph()
        self._outcome.hide()

    def panel(self) -> Item:
        return panel("Relay", *self._items())

    def _items(self) -> Iterator[Item]:
        if self._saved:
            yield field("Guests join at", paragraph(self._saved.link), key="crowd.printed")
        else:
            yield paragraph(ABOUT, "dim")
        yield field("Relay’s address", self._address)
        yield field("Key", self._key, help=KEY_HELP, key="crowd.relay")
        yield self._outcome
        test = push_button("Test and save" if self._saved else "Use this relay", lambda: self._test(test))
        for entry in (self._address, self._key):
            entry.returnPressed.connect(test.click)
        if self._saved:
            yield row(
                test, ConfirmButton("Stop using the relay", "Yes, stop", "Keep it", lambda: self._save(None)), None
            )
        else:
            yield row(test, None)

    def _test(self, button: QPushButton) -> None:
        try:
            access = self._entered()
        except Unusable as error:
            self._tell(str(error), "error")
            return

        def tested(trouble: str) -> None:
            if not trouble and access != self._saved and isValid(self._page):
                self._save(access)
            elif isValid(self._outcome):
                self._tell(trouble or WORKS, "error" if trouble else "")

        # The show may be running on the saved key now.
        is_ours = access == self._saved
        self._outcome.hide()
        self._page.tasks.lane("relay").behind(button, "Testing…", lambda: _trouble_with(access, is_ours), tested)

    def _entered(self) -> RelayAccess:
        """The saved key is used only with the address that it was given for."""
        saved = self._saved
        if saved and saved.secret and (self._address.text(), self._key.text()) == (saved.short_address, ""):
            return saved
        return read_pasted(f"{self._address.text()} {self._key.text()}")

    def _save(self, access: RelayAccess | None) -> None:
        def save() -> None:
            if access:
                keep_key(access)
            rewrite_rig(self._page.file, lambda rig: name_relay(rig, access.link if access else ""))

        self._page.save(save, rebuild=True)

    def _tell(self, text: str, kind: str) -> None:
        self._outcome.setText(text)
        self._outcome.show()
        style.restyle(self._outcome, "kind", kind)


def _trouble_with(access: RelayAccess, is_ours: bool) -> str:
    # The launcher should not load its libraries for a show without a relay.
    from showctl.client.relay.testing import check_access

    try:
        check_access(access, is_ours=is_ours)
    except Unusable as error:
        return str(error)
    return ""
