"""A tile for each player: score, standing, written answer, and the actions that concern them."""

from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.layouts import Pool
from consoles.painting import CENTRE, RIGHT, Canvas, cut_bottom, cut_left, cut_right, cut_top, grid, inset, text_width
from consoles.panels.ink import paint_ink
from consoles.panels.podiums import Podium, podiums
from consoles.shell.buttons import TARGET, ActionButton, Button
from consoles.shell.operator import Operator
from showctl.protocol.actions import Action
from showctl.protocol.views import View

GAP = 4
LEAST_WORDS_WIDTH = 150
RESPONDING = "#4a3a0c"


class Tile(Button):
    """Actions that do not fit on it are offered when it is tapped."""

    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.podium = Podium(0, "")
        self.buttons = Pool(lambda: ActionButton(operator, height=30, size=20 if operator.touch else 15), self)
        self._words = QRect()
        self.setMinimumSize(0, 0)
        self.clicked.connect(self._offer_all)

    def show_podium(self, podium: Podium, place: QRect) -> None:
        self.podium = podium
        self.setText(podium.name)
        self.setGeometry(place)
        touch, area = self.operator.touch, self.rect()
        urgent = [action for action in podium.actions if action.tone] or list(podium.actions)
        tall, wide = (TARGET, TARGET + 2) if touch else (32, 58)
        if self.height() >= tall + (84 if podium.answer else 60):
            shown = list(podium.actions) if len(podium.actions) * 110 <= self.width() else urgent
            strip = inset(cut_bottom(area, tall + 8), 4, 4) if shown else area
        else:
            shown = urgent if len(urgent) * wide + LEAST_WORDS_WIDTH <= self.width() else []
            # On a tablet, a full house has room for rulings only.
            shown = [action for action in shown if action.tone or not (podium.answer and self.width() < 420)]
            width = min(len(shown) * 110, max(len(shown) * (wide + 2), self.width() // 3))
            strip = inset(cut_right(area, width), 2, max(0, (self.height() - max(tall, 46)) // 2))
        places = grid(strip, len(shown), 1, GAP) if shown else []
        for button, action, spot in zip(self.buttons.take(len(shown)), shown, places, strict=True):
            button.offer(action)
            button.setGeometry(spot)
        self._words = inset(area, 8, 3)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        podium, area = self.podium, QRect(self._words)
        answer, score = podium.answer, podium.score
        lit = podium.responding or bool(answer and answer.focus) or bool(score and score.winner)
        canvas.box(self.rect(), RESPONDING if lit else style.PANEL, style.ACCENT if lit else "", 2)
        written = answer is not None and bool(answer.text or answer.ink)
        size = max(14, min(32 if self.operator.touch else 24, area.height() // (4 if answer else 3) + 3))
        if not written:
            area = inset(area, 0, max(0, area.height() // 2 - size * 3 // 2))
        standing = podium.standing
        line = min(size, 22) + 3
        top = cut_top(area, min(size * 2, area.height() - line) if not written else size + 6)
        self._paint_name(canvas, top, size)
        status = cut_bottom(area, line) if written else area
        if standing.shape:
            canvas.mark(
                inset(cut_left(status, line), 0, (status.height() - line) // 2 + 3), standing.shape, standing.colour
            )
        canvas.text(status, standing.words, line - 5, standing.colour, weight=600)
        if answer and answer.text:
            canvas.text(area, answer.text, size, weight=500)
        elif answer and answer.ink:
            paint_ink(canvas, area, answer.ink)

    def _paint_name(self, canvas: Canvas, area: QRect, size: int) -> None:
        podium = self.podium
        colour = style.FAINT if podium.score and podium.score.out else style.TEXT
        if podium.score:
            seat = cut_left(area, 24)
            seat = inset(seat, 0, max(0, seat.height() // 2 - 10)).adjusted(0, 0, -4, 0)
            canvas.box(seat, style.LINE, radius=4)
            canvas.text(seat, str(podium.score.seat), 13, align=CENTRE, weight=700)
        amount = cut_right(area, min(area.width() * 45 // 100, text_width(podium.amount, size, 700) + 4))
        owing = podium.score is not None and (podium.score.score or 0) < 0
        canvas.text(amount, podium.amount, size, style.ERROR if owing else colour, RIGHT, 700)
        canvas.text(area, podium.name, size, colour, weight=600)

    def _offer_all(self) -> None:
        player, operator, answer = self.podium.player, self.operator, self.podium.answer

        def options() -> list[tuple[str, Action]]:
            actions = operator.view.actions if operator.view and operator.feed.live else ()
            return [(action.label, action) for action in actions if action.player == player]

        operator.choose_among(self.podium.name, options, answer.text if answer else "")


class Players(QWidget):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.tiles = Pool(lambda: Tile(operator), self)
        self._podiums: list[Podium] = []
        self._touch = operator.touch
        operator.viewed.connect(self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show(self, view: View) -> None:
        self._podiums = podiums(view)
        self._arrange()

    def _arrange(self) -> None:
        count = len(self._podiums)
        tiles = self.tiles.take(count)
        if not count:
            return
        least = 72 if any(podium.answer for podium in self._podiums) else TARGET if self._touch else 48
        fitting = max(1, (self.height() + GAP) // (least + GAP))
        columns = min(count, max(ceil(count / fitting), self.width() // 250 if self.width() > 2 * self.height() else 1))
        rows = ceil(count / columns)
        area = cut_top(self.rect(), min(self.height(), rows * 200))
        for tile, podium, place in zip(tiles, self._podiums, grid(area, ceil(count / rows), rows, GAP), strict=False):
            tile.show_podium(podium, place)
