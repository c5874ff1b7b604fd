"""What one desk is sent for each cue, and a button to try it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QWidget

from consoles import style
from consoles.launcher.draft import ShowDraft, Table
from consoles.launcher.options import parsed_entry
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import FieldMessage, Fold, checkbox, paragraph, push_button
from consoles.layouts import Item, column, row
from showctl.errors import Unusable
from showctl.offline import CueInfo, DeskCues, cues, load_rig

NAME_WIDTH = 190
HELP = (
    "Each cue sends what is shown in grey, unless you type your own: an OSC address, then any values, with ; between "
    "messages. {seat}, {name}, {score} and {value} are filled in. Test fires the cue now, for seat 1."
)


class CueFields(QWidget):
    def __init__(
        self, draft: ShowDraft, tasks: Tasks, index: int, save: Callable[[str, list[Table] | None], object]
    ) -> None:
        super().__init__()
        self._draft, self._tasks, self._index, self._save = draft, tasks, index, save
        self._lines: dict[CueInfo, tuple[QCheckBox, QLineEdit]] = {}
        self.setLayout(column(Fold("Cues", paragraph(HELP, "dim"), *self._items())))
        self.refresh()

    def refresh(self) -> None:
        """Shows what the desk's preset would send, which follows from its other fields."""
        if desk := self._desk():
            for cue, (sends, entry) in self._lines.items():
                own = desk.own_line(cue.name)
                entry.setPlaceholderText(desk.usual_line(cue) if own is not None else "Set in the rig file")
                entry.setEnabled(sends.isChecked() and own is not None)

    def _desk(self) -> DeskCues | None:
        desks = load_rig(self._draft.rig).desk
        return DeskCues(desks[self._index]) if self._index < len(desks) else None

    def _items(self) -> Iterator[Item]:
        desk = self._desk()
        for cue in cues(self._draft.format_names) if desk else ():
            assert desk
            sends = checkbox(cue.label, desk.sends(cue.name), partial(self._set_sending, cue))
            sends.setFixedWidth(NAME_WIDTH)
            sends.setToolTip(cue.when)
            key = f"desk.{self._index}.cues.{cue.name}"
            entry, message = parsed_entry(desk.own_line(cue.name) or "", partial(self._take, cue), key)
            entry.setAccessibleName(f"Cue: {cue.label}")
            outcome = paragraph()
            outcome.hide()
            test = push_button("Test", partial(self._test, cue, message, outcome))
            test.setAccessibleName(f"Test {cue.label}")
            self._lines[cue] = sends, entry
            yield column(row(sends, entry, test, grow=entry), message, outcome, gap=2)

    def _take(self, cue: CueInfo, text: str) -> str:
        try:
            self._save(cue.name, DeskCues.messages(text) or None)
        except Unusable as error:
            raise ValueError(str(error)) from None
        return text

    def _set_sending(self, cue: CueInfo, sending: bool) -> None:
        text = self._lines[cue][1].text()
        self._tasks.attempt(lambda: self._save(cue.name, (DeskCues.messages(text) or None) if sending else []))

    def _test(self, cue: CueInfo, message: FieldMessage, outcome: QLabel) -> None:
        def fire() -> tuple[str, str]:
            try:
                return (desk.fire(cue), "good") if (desk := self._desk()) else ("", "")
            except Unusable as error:
                return str(error), "error"

        def say(said: tuple[str, str]) -> None:
            outcome.setText(said[0])
            outcome.show()
            style.restyle(outcome, "kind", said[1])

        if message.is_refusing:
            say(("Nothing was sent. Correct the message first.", "error"))
            return
        say(("Sending…", "dim"))
        self._tasks.lane("desks").in_background(fire, say, owner=outcome)
