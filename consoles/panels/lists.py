"""The narrow lists beside the game: other controls, the history, and the health of each part of the show."""

from collections.abc import Hashable

from msgspec import structs
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QFrame

from consoles import style
from consoles.layouts import WidgetPool, column, scrolling
from consoles.painting import RIGHT, Canvas, Painted, cut_right, cut_top, inset, text_height, text_width
from consoles.panels.sections import HEALTH, paint_health
from consoles.shell.buttons import ActionButton, Button
from consoles.shell.keys import FIND_KEY, Keys
from consoles.shell.operator import Operator
from consoles.shell.places import listed_actions, numbered
from consoles.shell.strips import history
from showctl.protocol.actions import Action
from showctl.protocol.views import View

ROW_HEIGHT = 24


def paint_panel(canvas: Canvas, whole: QRect, caption: str) -> QRect:
    """Draws a panel and its caption, and gives the area that is left under the caption."""
    canvas.box(whole, style.PANEL)
    area = inset(whole, 12, 6)
    canvas.caption(cut_top(area, 24), caption, style.DIM)
    return area


class Controls(QFrame):
    """The actions that are seldom needed, each with its key. One that is not offered now keeps its line, dimmed."""

    def __init__(self, operator: Operator, keys: Keys) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self._game = 0
        self._lines: dict[Hashable, Action] = {}
        lines = column(gap=0)
        self.buttons = WidgetPool(lambda: ActionButton(operator, height=ROW_HEIGHT, size=14, listed=True), lines)
        self.finder = Button(operator, "Find any control…", FIND_KEY, height=ROW_HEIGHT + 2, size=14)
        self.finder.clicked.connect(keys.find_control)
        self.setLayout(column(self.finder, scrolling(column(lines, None)), gap=4, margin=6))
        operator.viewed.connect(self._show)

    def _show(self, view: View) -> None:
        if view.game != self._game or not view.actions:
            self._game, self._lines = view.game, {}
        actions = listed_actions(view)
        # A key stands for one control, even where that switches between two commands, as Lock and Unlock do.
        offered = dict(zip(numbered(action.key or action.words[0] for action in actions), actions, strict=True))
        self._lines |= offered
        for button, (line, action) in zip(self.buttons.take(len(self._lines)), self._lines.items(), strict=True):
            button.offer(action if line in offered else structs.replace(action, disabled="It is not available now."))
        self.finder.setEnabled(bool(view.actions))


class History(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        operator.viewed.connect(lambda: self.update())

    def paint(self, canvas: Canvas) -> None:
        view, area = self._operator.view, paint_panel(canvas, self.rect(), "History")
        for place, step in enumerate(history(view)):
            sender = min(76, text_width(step.sender, 12))
            height = min(56, text_height(step.label, area.width() - sender - 6, 14) + 7)
            if height > area.height():
                return
            line = cut_top(area, height)
            canvas.text(cut_right(line, sender + 6), step.sender, 12, style.FAINT, RIGHT)
            canvas.text(line, step.label, 14, style.DIM if place else style.TEXT)


class HealthList(Painted):
    """Everything that has a health. Where there is not room for all, the worst are kept."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        operator.status_changed.connect(lambda: self.update())

    def paint(self, canvas: Canvas) -> None:
        area = paint_panel(canvas, self.rect(), "Health")
        if not self._operator.source.live:
            canvas.text(cut_top(area, 44), "Not known while the show is not connected.", 14, style.DIM)
            return
        rows = [(section.title, row) for section in self._operator.sections for row in section.rows if row.health]
        room = area.height() // 22 - len({title for title, _ in rows}) - 1
        worst = sorted(range(len(rows)), key=lambda place: -list(HEALTH).index(rows[place][1].health))[: max(0, room)]
        heading = ""
        for title, row in (rows[place] for place in sorted(worst)):
            if title != heading:
                heading = title
                canvas.text(cut_top(area, 22), title, 13, style.SKY, weight=600)
            line = cut_top(area, 22)
            if row.lit:
                canvas.box(line.adjusted(-6, 0, 6, 0), style.LIT, style.ACCENT, radius=4)
            paint_health(canvas, cut_right(line, text_width(HEALTH[row.health][1], 14, 600) + 24), row.health)
            canvas.text(line, row.label, 14)
        if len(rows) > len(worst):
            canvas.text(cut_top(area, 22), f"{len(rows) - len(worst)} more on the Setup page", 13, style.DIM)
