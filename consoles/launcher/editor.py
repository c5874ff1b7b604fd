"""What the pages that edit a show have in common."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout

from consoles.launcher.draft import Draft
from consoles.launcher.errands import Errands
from consoles.launcher.option_text import number
from consoles.launcher.options import parsed_field
from consoles.launcher.widgets import Slot, open_outside, panel, prose, push
from consoles.layouts import Item, row
from showctl.errors import Unusable


class Editor(Slot):
    saved = Signal()

    def __init__(self, draft: Draft, errands: Errands) -> None:
        super().__init__()
        self.draft, self.errands = draft, errands
        self.file = draft.path

    def panels(self) -> Iterable[Item]:
        """Raises `Unusable` if the file is past editing here."""
        raise NotImplementedError

    def build(self) -> None:
        try:
            self.fill(*self.panels(), None)
        except Unusable as error:
            mend = push(f"Edit {self.file.name}", lambda: self.errands.attempt(lambda: open_outside(self.file)))
            self.fill(panel("This file needs mending", prose(str(error), "error"), row(mend, None)), None)

    def save(self, change: Callable[[], object], *, rebuild: bool = False) -> None:
        """`rebuild` is for a change that alters which fields there are."""
        if self.errands.attempt(change):
            self.saved.emit()
        if rebuild:
            self.build()

    def minutes(self, title: str, value: object, change: Callable[[float | None], object], help: str) -> QLayout:
        def take(text: str) -> str:
            minutes = number(text) if text else None
            self.save(lambda: change(minutes))
            return text

        return parsed_field(title, "" if value is None else str(value), take, help)
