"""The fields of the chosen question."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.media import MediaField
from consoles.launcher.questions.crowd_fields import CrowdFields
from consoles.launcher.questions.text_box import TextBox
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import checkbox
from consoles.layouts import column, holder, row
from showctl.offline import PILES, Document, Spot

LISTS = ("accept", "reject", "choices")


class QuestionForm(QWidget):
    edited = Signal(str, object)
    """A field of the question, and its new value."""
    added_late = Signal(object, str, object)
    """The spot and the field that some media was meant for, if another had been chosen by the time it was copied."""
    doubled = Signal()
    stepped_out = Signal(int)
    escaped = Signal()
    given = Signal(QMimeData, str)
    """What a field could not take, and the media field that goes with it."""
    revealing = Signal(bool)

    def __init__(self, folder: Path, tasks: Tasks) -> None:
        super().__init__()
        self.boxes = boxes = {
            "category": TextBox("Category"),
            "clue": TextBox("Clue", "What the host reads out", lines=2),
            "response": TextBox("Response", "The correct answer"),
            "accept": TextBox("Also accept", "One per line", is_list=True),
            "reject": TextBox("Do not accept", "One per line", is_list=True),
            "choices": TextBox("Choices", "One per line, with the correct answer among them", is_list=True),
            "notes": TextBox("Notes", "For the host alone"),
        }
        self.media = {"media": MediaField(folder, tasks), "answer_media": MediaField(folder, tasks)}
        self._double = checkbox("Daily Double", False, lambda _: None)
        self._double.clicked.connect(self.doubled)
        self.crowd = CrowdFields()
        self.crowd.ticked.connect(partial(self.edited.emit, "crowd"))
        self._category_name = style.label("", "caption")
        self._category = holder(column(self._category_name, boxes["category"], gap=2))
        for name, box in boxes.items():
            with_answer = name in ("response", "accept", "reject")
            box.edited.connect(partial(self._typed, name))
            box.stepped.connect(partial(self._step, name))
            box.escaped.connect(self.escaped)
            box.focused.connect(partial(self.revealing.emit, with_answer))
            box.given.connect(lambda data, to=with_answer: self.given.emit(data, "answer_media" if to else "media"))
        for name, field in self.media.items():
            field.setAccessibleName("Answer media" if name == "answer_media" else "Question media")
            field.changed.connect(partial(self._media_changed, name))
            field.added_late.connect(lambda spot, media, name=name: self.added_late.emit(spot, name, media))
        self.setLayout(
            column(
                self._category,
                *map(_titled, (boxes["clue"], boxes["response"])),
                self.crowd,
                self._double,
                _titled(self.media["media"], "With the question"),
                _titled(self.media["answer_media"], "With the answer"),
                row(_titled(boxes["accept"]), _titled(boxes["reject"])),
                *map(_titled, (boxes["choices"], boxes["notes"])),
            )
        )

    def present(self, document: Document, spot: Spot, typing_in: str = "") -> None:
        """`typing_in` names the field to leave alone, since the question has its text without the last space."""
        question = document.at(spot).question
        self._category.setVisible(spot.board == PILES)
        self._category_name.setText(document.outline.category_name)
        self.boxes["category"].setAccessibleName(document.outline.category_name)
        self._double.setVisible(spot.board != PILES)
        self._double.setChecked(question.daily_double)
        for name, box in self.boxes.items():
            if name != typing_in:
                value = getattr(question, name) or ""
                box.show_text(value if isinstance(value, str) else "\n".join(value))
        for name, field in self.media.items():
            field.set_media(getattr(question, name), spot)

    def begin(self, typed: str = "", *, from_the_end: bool = False) -> None:
        """Puts the caret in the first field. What was typed on a cell that shows a clue is for the clue."""
        over_a_clue = typed and (self.boxes["category"].toPlainText() or self.boxes["clue"].toPlainText())
        self.boxes["clue" if over_a_clue else self._main[-1 if from_the_end else 0]].begin(typed)

    @property
    def _main(self) -> Sequence[str]:
        """The fields that Tab passes through on its way to the next question."""
        return ("clue", "response") if self._category.isHidden() else ("category", "clue", "response")

    def _typed(self, name: str, text: str) -> None:
        self.edited.emit(name, tuple(text.splitlines()) if name in LISTS else text)

    def _media_changed(self, name: str, media: object) -> None:
        self.revealing.emit(name == "answer_media")
        self.edited.emit(name, media)

    def _step(self, name: str, step: int) -> None:
        order = self._main if name in self._main else ("response", *LISTS, "notes")
        if 0 <= (position := order.index(name) + step) < len(order):
            (box := self.boxes[order[position]]).setFocus()
            box.selectAll()
        else:
            self.stepped_out.emit(step)


def _titled(control: QWidget, title: str = "") -> QWidget:
    return holder(column(style.label(title or control.accessibleName(), "caption"), control, None, gap=2))
