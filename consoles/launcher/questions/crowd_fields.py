"""A question's fields for a show with a crowd: whether the crowd plays it, and a box to try an answer in."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from consoles import style
from consoles.launcher.widgets import checkbox, paragraph
from consoles.layouts import column, row
from showctl.offline import MAX_ANSWER_CHARACTERS, Question, mark_of, typing_trouble

VERDICTS = {
    "right": ("✓  Right", "good"),
    "slip": ("✓  Right, with a slip. The judge is shown it.", "good"),
    "near": ("?  Doubtful: wrong unless the judge accepts it", "warning"),
    "wrong": ("✕  Wrong", "error"),
}


class CrowdFields(QWidget):
    ticked = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._question, self._subject = Question("", ""), object()
        self._tick = checkbox("For the crowd", False, lambda _: None)
        self._tick.clicked.connect(self.ticked)
        self._trial, self._verdict = QLineEdit(), paragraph()
        self._trial.setAccessibleName("Try an answer")
        self._trial.setPlaceholderText("As a guest would type it")
        self._trial.setMaxLength(MAX_ANSWER_CHARACTERS)
        self._trial.setAcceptDrops(False)
        self._trial.textChanged.connect(self._mark)
        self._verdict.setFont(style.font(14))
        trying = row(style.label("Try an answer", "caption"), self._trial, grow=self._trial)
        self.setLayout(column(trying, self._verdict, self._tick, gap=4))

    def present(self, question: Question, subject: object, play: str) -> None:
        """`play` says which questions the crowd plays. What was tried is kept for as long as `subject` is the same."""
        self._question = question
        self._tick.setVisible(play == "marked")
        self._tick.setChecked(question.crowd)
        if subject != self._subject:
            self._subject = subject
            self._trial.clear()
        self._mark()

    def _mark(self) -> None:
        question, typed = self._question, self._trial.text().strip()
        text, kind = typing_trouble(question) if question.response else "", "dim"
        if typed:
            text, kind = (
                VERDICTS[mark_of(question, typed)] if question.response else ("Type the response first.", "dim")
            )
        self._verdict.setText(text)
        self._verdict.setVisible(bool(text))
        self._trial.setAccessibleDescription(text)
        style.restyle(self._verdict, "kind", kind)
