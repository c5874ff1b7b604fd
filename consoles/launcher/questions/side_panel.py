"""Beside the grid: the preview of the chosen cell, what is wrong with it, and its fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from consoles import style
from consoles.launcher.draft import ShowDraft, typed
from consoles.launcher.preview import QuestionPreview
from consoles.launcher.questions.heading_form import HeadingForm
from consoles.launcher.questions.question_form import QuestionForm
from consoles.launcher.running import RunningShow
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import paragraph
from consoles.layouts import column, scrolling
from showctl.offline import HEAD, PILES, Document, Problem, Spot

MARGIN = 12
LAYOUT_MS = 50


class SidePanel(QFrame):
    def __init__(self, draft: ShowDraft, tasks: Tasks, running: RunningShow, index: int) -> None:
        super().__init__()
        self._draft, self._index = draft, index
        self.preview = QuestionPreview(draft, tasks, running)
        self.question, self.heading = QuestionForm(draft.folder, tasks), HeadingForm()
        self._place, self._problems = paragraph(), paragraph()
        self._place.setFont(style.font(16, 700))
        self._problems.setFont(style.font(14))
        self._fields = scrolling(column(self.question, self.heading, None))
        self.setProperty("kind", "panel")
        self.setLayout(
            column(self.preview, self._place, self._fields, self._problems, grow=self._fields, gap=6, margin=MARGIN)
        )
        self.question.revealing.connect(self.preview.show_answer)
        for box in self.question.boxes.values():
            box.focused.connect(partial(self._fields.ensureWidgetVisible, box, 0, 24))
        for field in self.question.media.values():
            field.changed.connect(partial(self._scroll_to, field))

    @property
    def form(self) -> QuestionForm | HeadingForm:
        return self.heading if self.question.isHidden() else self.question

    def fit_width(self, width: int) -> None:
        self.setFixedWidth(width)
        self.preview.programme.setFixedHeight((width - 2 * MARGIN) * 9 // 16)

    def present(
        self, document: Document, spot: Spot, actions: Mapping[str, Callable[[], object]], typing_in: str = ""
    ) -> None:
        self.question.setVisible(spot.holds_question)
        self.heading.setVisible(not spot.holds_question)
        self._place.setText(_place(document, spot))
        if spot.holds_question:
            self.question.present(document, spot, typing_in)
            question = document.played(spot)
            self.question.crowd.setVisible("crowd" in self._draft.keys)
            self.question.crowd.present(question, spot, typed(typed(self._draft.keys, "crowd", dict), "play", str))
            slot = f"{spot.board + 1} {spot.cell}" if spot.board != PILES else ""
            self.preview.show_question(self._index, question, "final" if question.round == "final" else slot)
        else:
            self.heading.present(document, spot, actions, typing=bool(typing_in))
            self.preview.show_board(self._index, list(map(document.played, _cells_of(document, spot.board))))

    def show_problems(self, problems: Sequence[Problem], reuse: str) -> None:
        self._problems.setText("\n".join(filter(None, (*(problem.message for problem in problems), reuse))))
        self._problems.setVisible(bool(problems or reuse))
        style.restyle(self._problems, "kind", problems[0].level if problems else "warning")

    def _scroll_to(self, field: QWidget, _: object) -> None:
        """Waits for the layout, since the field has just grown."""
        QTimer.singleShot(LAYOUT_MS, self, lambda: self._fields.ensureWidgetVisible(field, 0, 0))

    def scroll_to_top(self) -> None:
        self._fields.verticalScrollBar().setValue(0)


def _cells_of(document: Document, board: int) -> list[Spot]:
    """Those that will be on the board, and any category that has only its title yet. A blank board has them all."""
    spots = [spot for spot in document.spots() if spot.board == board]
    written = [spot for spot in spots if document.at(spot).written]
    columns = {spot.column for spot in spots if document.title(spot) or spot in written}
    last = max((spot.row for spot in written), default=spots[-1].row)
    return [spot for spot in spots if spot.row <= last and (spot.column in columns or not columns)]


def _place(document: Document, spot: Spot) -> str:
    if spot.board == PILES:
        return document.name(spot)
    shape = document.shapes[spot.board]
    if spot.column == HEAD:
        return shape.title if spot.row == HEAD else f"{shape.title}, row {spot.row + 1}"
    if spot.row == HEAD:
        return f"{shape.title}, category {spot.column + 1}"
    return f"{spot.cell}: {document.title(spot) or 'Category'} for {document.played(spot).value:,}"
