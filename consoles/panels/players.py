"""A tile for each player: score, status, written answer, and the actions that concern them."""

from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.layouts import WidgetPool
from consoles.painting import CENTRE, RIGHT, Canvas, cut_bottom, cut_left, cut_right, cut_top, grid, inset, text_width
from consoles.panels.ink import paint_ink
from consoles.panels.player_summaries import PlayerSummary, player_summaries
from consoles.shell.buttons import MIN_TOUCH_PIXELS, ActionButton, Button
from consoles.shell.operator import Operator
from showctl.protocol.actions import Action
from showctl.protocol.views import View

GAP = 4
MIN_WORDS_WIDTH = 130
MIN_LARGE_TILE_HEIGHT = 112
MAX_PLAYERS_BESIDE_STAGE = 16
"""More than this many are only ever seen in an evening's standings, when there is little else to show."""


class Tile(Button):
    """One player's tile. Actions that do not fit on it are offered when it is tapped."""

    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.summary = PlayerSummary(0, "")
        self.buttons = WidgetPool(lambda: ActionButton(operator, height=30, size=20 if operator.touch else 15), self)
        self._words = QRect()
        self.setMinimumSize(0, 0)
        self.clicked.connect(self._offer_all)

    def show_summary(self, summary: PlayerSummary, place: QRect) -> None:
        self.summary = summary
        self.setText(summary.name)
        self.setGeometry(place)
        touch, area = self.operator.touch, self.rect()
        rulings = [action for action in summary.actions if action.tone]
        shown = rulings or [action for action in summary.actions if self._has_own_button(action)]
        tall, wide = (MIN_TOUCH_PIXELS, MIN_TOUCH_PIXELS + 4) if touch else (32, 62)
        if shown and self.height() >= tall + (84 if summary.answer else 60):
            strip = inset(cut_bottom(area, tall + 8), 4, 4)
        else:
            wide = wide if rulings else 96
            if len(shown) * wide + MIN_WORDS_WIDTH * (1 if rulings else 1.4) > self.width():
                shown = []
            width = min(len(shown) * 110, max(len(shown) * wide + 2, self.width() // 3))
            strip = inset(cut_right(area, width), 2, max(0, (self.height() - max(tall, 46)) // 2))
        places = grid(strip, len(shown), 1, GAP) if shown else []
        for button, action, spot in zip(self.buttons.take(len(shown)), shown, places, strict=True):
            button.offer(action)
            button.setGeometry(spot)
        self._words = inset(area, 8, 3 if area.height() < 100 else 7)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        summary, area = self.summary, QRect(self._words)
        answer, score = summary.answer, summary.score
        lit = summary.responding or bool(answer and answer.focus) or bool(score and score.winner)
        canvas.box(self.rect(), style.LIT if lit else style.PANEL, style.ACCENT if lit else "", 2)
        if not answer and area.height() >= MIN_LARGE_TILE_HEIGHT:
            self._paint_large(canvas, inset(area, 6, max(4, area.height() // 2 - 66)))
            return
        written = answer is not None and bool(answer.text or answer.ink)
        size = max(15, min(30 if self.operator.touch else 24, area.height() // (4 if answer else 3) + 3))
        line = min(size, 22) + 2
        if not written:
            area = inset(area, 0, max(0, area.height() // 2 - size * 3 // 2))
        top = cut_top(area, size + 6 if written else min(size * 2, area.height() - line))
        # Beside a ruling that is due, the name and the answer matter more than the score.
        self._paint_name(
            canvas, top, size, "" if written and top.width() < (200 if self.buttons.shown else 170) else summary.amount
        )
        wraps = text_width(summary.status.words, 12, 600) > area.width() - line
        self._paint_status(canvas, cut_bottom(area, max(line, 28) if wraps else line), line)
        if answer and answer.text:
            canvas.text(area, answer.text, size + 2, style.SKY, weight=600)
        elif answer and answer.ink:
            paint_ink(canvas, area, answer.ink)

    def _paint_large(self, canvas: Canvas, area: QRect) -> None:
        self._paint_name(canvas, cut_top(area, area.height() * 3 // 10), 30 if self.operator.touch else 24, "")
        self._paint_status(canvas, cut_bottom(area, 28), 26)
        canvas.text(area, self.summary.amount, 52 if self.operator.touch else 44, self._score_colour, RIGHT, 700)

    def _paint_status(self, canvas: Canvas, area: QRect, line: int) -> None:
        shape, words, colour = self.summary.status
        if shape:
            canvas.mark(cut_left(area, line).adjusted(0, 0, -line // 3, 0), shape, colour)
        canvas.text(area, words, line - 5, colour, weight=600)

    @property
    def _score_colour(self) -> str:
        score = self.summary.score
        return style.ERROR if score and (score.score or 0) < 0 else style.FAINT if score and score.out else style.TEXT

    def _paint_name(self, canvas: Canvas, area: QRect, size: int, amount: str) -> None:
        summary = self.summary
        colour = style.FAINT if summary.score and summary.score.out else style.TEXT
        if summary.score:
            seat = cut_left(area, 26)
            seat = inset(seat, 0, max(0, seat.height() // 2 - 10)).adjusted(0, 0, -6, 0)
            canvas.box(seat, style.LINE, radius=4)
            canvas.text(seat, str(summary.score.seat), 13, align=CENTRE, weight=700)
        place = cut_right(area, min(area.width() * 45 // 100, text_width(amount, size, 700) + 4))
        canvas.text(place, amount, size, self._score_colour, RIGHT, 700)
        canvas.text(area, summary.name, size, colour, weight=600)

    def _has_own_button(self, action: Action) -> bool:
        """Says whether an action gets its own button.

        The host's tiles keep their space for the answers, so typing one in or withholding it is a tap away.
        """
        kinds, answer = [each.kind for each in action.inputs], self.summary.answer
        if "text" in kinds:
            return answer is not None and not self.operator.touch
        return bool(kinds) or answer is None or not self.operator.touch

    def _offer_all(self) -> None:
        player, operator, answer = self.summary.player, self.operator, self.summary.answer

        def options() -> list[tuple[str, Action]]:
            actions = operator.view.actions if operator.view and operator.source.live else ()
            return [(action.label, action) for action in actions if action.player == player]

        operator.choose_among(self.summary.name, options, answer.text if answer else "")


class Players(QWidget):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.tiles = WidgetPool(lambda: Tile(operator), self)
        self._summaries: list[PlayerSummary] = []
        self._touch = operator.touch
        operator.viewed.connect(self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show(self, view: View) -> None:
        self._summaries = player_summaries(view)
        self._arrange()

    def _arrange(self) -> None:
        count = len(self._summaries)
        tiles = self.tiles.take(count)
        if not count:
            return
        least = 72 if any(summary.answer for summary in self._summaries) else MIN_TOUCH_PIXELS if self._touch else 48
        fitting = max(1, (self.height() + GAP) // (least + GAP))
        across = self.width() // (250 if self._touch else 160) if self.width() > 2 * self.height() else 1
        columns = min(count, max(ceil(count / fitting), across))
        rows = ceil(count / columns)
        area = cut_top(self.rect(), min(self.height(), rows * 200))
        for tile, summary, place in zip(
            tiles, self._summaries, grid(area, ceil(count / rows), rows, GAP), strict=False
        ):
            tile.show_summary(summary, place)
