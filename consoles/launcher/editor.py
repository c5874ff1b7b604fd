"""What the pages that edit a show have in common."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout

from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import Fault, key_title
from consoles.launcher.option_text import number
from consoles.launcher.options import parsed_field
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, FieldMessage, open_outside, panel, paragraph, push_button
from consoles.layouts import Item, row
from showctl.errors import Unusable


class Editor(ContentArea):
    saved = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        super().__init__()
        self.draft, self.tasks = draft, tasks
        self.file = draft.path
        self._faults: Sequence[Fault] = ()

    def panels(self) -> Iterable[Item]:
        """Builds the page's panels. Raises `Unusable` if the file is too faulty to edit here."""
        raise NotImplementedError

    def build(self) -> None:
        try:
            self.fill(*self.panels(), None)
        except Unusable as error:
            edit = push_button(f"Edit {self.file.name}", lambda: self.tasks.attempt(lambda: open_outside(self.file)))
            self.fill(
                panel("This file must be fixed in a text editor", paragraph(str(error), "error"), row(edit, None)), None
            )
        self.mark(self._faults)

    def mark(self, faults: Sequence[Fault]) -> None:
        """Shows each of this page's faults at its field."""
        self._faults = faults
        for message in self.findChildren(FieldMessage):
            own = [fault for fault in faults if fault.key == message.key]
            level = "error" if any(fault.level == "error" for fault in own) else "warning"
            message.report("\n".join(fault.sentence for fault in own), level)

    def save(self, change: Callable[[], object], *, rebuild: bool = False) -> None:
        """Makes a change, and reports any failure. `rebuild` is for a change that alters which fields there are."""
        if self.tasks.attempt(change):
            self.saved.emit()
        if rebuild:
            self.build()

    def minutes(self, key: str, value: object, change: Callable[[float | None], object], help: str) -> QLayout:
        def take(text: str) -> str:
            minutes = number(text) if text else None
            self.save(lambda: change(minutes))
            return text

        return parsed_field(key_title(key), "" if value is None else str(value), take, help, key=key)
