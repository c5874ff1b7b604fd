"""How the room is doing, beside the prompt. `Ask the room` has its place here, so it never moves another button."""

from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent

from consoles import style
from consoles.painting import RIGHT, Canvas, Painted, cut_bottom, cut_right, inset
from consoles.shell.buttons import ActionButton
from consoles.shell.operator import Operator
from consoles.shell.places import asks_the_room
from consoles.shell.strips import LOW_TIME_SECONDS
from showctl.protocol.crowd import CrowdPanel
from showctl.protocol.views import View


def glance_lines(crowd: CrowdPanel) -> tuple[str, str]:
    question = crowd.question
    if question is None:
        tables = f" at {crowd.teams_joined:,} table{'s' * (crowd.teams_joined > 1)}" if crowd.teams_joined else ""
        return f"{crowd.joined:,} joined{tables}", "Doors open" if crowd.doors_open else "Doors closed"
    if (result := question.result) is None:
        what = "wagers" if question.wagers else "answers"
        state = f"Taking the room’s {what}" if question.open else f"The room’s {what} are closed"
        return f"{question.answered:,} of {question.entrants:,} in", state
    if not result.answered:
        return "No answers from the room", ""
    fastest = f"Fastest: {result.fastest}, {result.fastest_seconds:.1f} s" if result.fastest else ""
    return f"{result.right:,} of {result.answered:,} right ({result.right / result.answered:.0%})", fastest


class CrowdGlance(Painted):
    def __init__(self, operator: Operator, height: int) -> None:
        super().__init__()
        self._operator = operator
        self.ask = ActionButton(operator, height=height, size=22 if operator.touch else 16)
        self.ask.setParent(self)
        self.ask.hide()
        self.setFixedHeight(height)
        operator.ticked.connect(self._tick)

    def show_view(self, view: View) -> None:
        action = next((each for each in view.actions if asks_the_room(each, view)), None)
        self.ask.offer_or_hide(action, f"{action.label} ({view.crowd.joined:,})" if action and view.crowd else "")
        self.update()

    def fit_window(self, width: int) -> None:
        self.setFixedWidth(min(340, width * 27 // 100) if self._operator.touch else min(270, width // 4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.ask.setGeometry(self.rect())

    def paint(self, canvas: Canvas) -> None:
        view, source = self._operator.view, self._operator.source
        if view is None or view.crowd is None or not self.ask.isHidden():
            return
        canvas.box(self.rect(), style.PANEL)
        question, area, size = view.crowd.question, inset(self.rect(), 10, 3), self.height() * 42 // 100
        if question and question.open:
            share = min(1, question.answered / max(1, question.entrants))
            bar = cut_bottom(area, 5)
            canvas.box(bar, style.RAISED, radius=2)
            canvas.box(QRect(bar.left(), bar.top(), round(bar.width() * share), 5), style.SKY, radius=2)
        if question and (timer := question.timer) and timer != view.timer:
            left = timer.remaining(source.drawn_time())
            colour = style.DIM if timer.since is None else style.ERROR if left <= LOW_TIME_SECONDS else style.SKY
            canvas.text(cut_right(area, 2 * size), str(ceil(left)), size * 3 // 2, colour, RIGHT, 700)
        first, second = glance_lines(view.crowd)
        if second:
            canvas.text(cut_bottom(area, area.height() * 43 // 100), second, size * 7 // 10, style.DIM)
        canvas.text(area, first, size, style.TEXT if source.live else style.DIM, weight=700)

    def _tick(self) -> None:
        view = self._operator.view
        if view and view.crowd and view.crowd.question and view.crowd.question.timer:
            self.update()
