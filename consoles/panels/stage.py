"""The middle of a console: whatever the audience is looking at, with the ladder, the stakes and the tokens."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.layouts import column, row
from consoles.painting import CENTRE, RIGHT, Canvas, Painted, cut_left, cut_top, grid, inset
from consoles.panels.board import BoardPanel
from consoles.panels.card import CardPanel
from consoles.panels.slide import SlidePanel
from consoles.shell.operator import Operator
from showctl.protocol.panels import Stage, Token
from showctl.protocol.views import View, money

MIN_WIDTH_FOR_LADDER = 540
MIN_QUESTION_HEIGHT = 240
USUAL_PLACES = 6
MIN_PLACE_WIDTH = 96
MIN_PLACE_WIDTH_UNDER_A_BOARD = 72
"""A second row would take its height from the board's cells."""


class Ladder(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self.setFixedWidth(156 if operator.touch else 136)

    def paint(self, canvas: Canvas) -> None:
        view = self._operator.view
        if view is None or not view.stage.ladder:
            return
        canvas.box(self.rect(), style.PANEL)
        seats = {score.player: str(score.seat) for score in view.stage.scores}
        rungs = view.stage.ladder[::-1]
        for rung, whole in zip(rungs, grid(inset(self.rect(), 4, 4), 1, len(rungs), 1), strict=True):
            canvas.box(whole, style.BLUE if rung.current else "", style.ACCENT if rung.target else "", 2, 5)
            area = inset(whole, 5, 0)
            colour = style.ACCENT if rung.target else style.TEXT if rung.current or rung.safe else style.DIM
            if rung.safe:
                canvas.text(cut_left(area, 30), "SAFE", 11, style.TEXT if rung.current else style.GOOD, weight=700)
                canvas.box(QRect(whole.left() + 4, whole.bottom() - 1, whole.width() - 8, 2), style.GOOD, radius=1)
            if rung.pawns:
                pawns = seats.get(rung.pawns[0], "") + ("+" if len(rung.pawns) > 1 else "")
                chip = inset(cut_left(area, 24), 1, max(0, area.height() // 2 - 11))
                canvas.box(chip, style.TEXT, radius=11)
                canvas.text(chip, pawns, 14, style.BACKGROUND, CENTRE, 700)
            canvas.text(area, money(view.currency, rung.amount), self.width() // 8, colour, RIGHT, 600)


class Stakes(Painted):
    """What can be won and lost, then the tokens that are left."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self._row_height, self._is_stacked = 52 if operator.touch else 48, False
        self.setFixedHeight(self._row_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """Gives the tokens a row of their own where one row would be too crowded to read."""
        view = self._operator.view
        count = len(view.stage.stakes) + len(view.stage.tokens) if view else 0
        place_width = MIN_PLACE_WIDTH if view and view.stage.card else MIN_PLACE_WIDTH_UNDER_A_BOARD
        self._is_stacked = count > USUAL_PLACES and self.width() < count * place_width
        self.setFixedHeight(2 * self._row_height + 4 if self._is_stacked else self._row_height)

    def _places(self, stakes: int, tokens: int) -> tuple[list[QRect], list[QRect]]:
        if self._is_stacked:
            upper, lower = grid(self.rect(), 1, 2, 4)
            return grid(upper, max(1, stakes), 1, 4), grid(lower, max(1, tokens), 1, 4)
        places = grid(self.rect(), max(USUAL_PLACES, stakes + tokens), 1, 4)
        spare = places[: len(places) - tokens]
        return [spare[0].united(spare[1])] if stakes == 1 < len(spare) else spare, places[len(spare) :]

    def paint(self, canvas: Canvas) -> None:
        if (view := self._operator.view) is None or not (view.stage.stakes or view.stage.tokens):
            return
        stakes, tokens = view.stage.stakes, view.stage.tokens
        for_stakes, for_tokens = self._places(len(stakes), len(tokens))
        for fact, whole in zip(stakes, for_stakes, strict=False):
            canvas.box(whole, style.PANEL, radius=6)
            area = inset(whole, 6, 2)
            canvas.caption(cut_top(area, 18), fact.label, style.DIM, CENTRE)
            canvas.text(area, fact.text, 24, align=CENTRE, weight=700)
        for token, whole in zip(tokens, for_tokens, strict=False):
            self._paint_token(canvas, whole, token)

    def _paint_token(self, canvas: Canvas, whole: QRect, token: Token) -> None:
        fill, edge, colour, word = {
            "ready": (style.RAISED, style.SKY, style.TEXT, "Ready"),
            "active": (style.ACCENT, "", style.BACKGROUND, "In use"),
            "spent": ("", style.RAISED, style.FAINT, "Used"),
        }[token.state]
        canvas.box(whole, fill, edge, radius=6)
        area = inset(whole, 6, 2)
        canvas.caption(cut_top(area, 18), word, colour, CENTRE)
        canvas.text(area, token.label, 22, colour, CENTRE, 700)


class StagePanel(QWidget):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.board, self.card, self.slide = BoardPanel(operator), CardPanel(operator), SlidePanel(operator)
        self.ladder, self.stakes = Ladder(operator), Stakes(operator)
        self._has_ladder = self._has_stakes = False
        self._touch = operator.touch
        front = row(self.board, self.card, self.slide)
        middle = column(front, self.stakes, grow=front, gap=6)
        self.setLayout(row(self.ladder, middle, grow=middle))
        for part in (self.board, self.slide, self.ladder, self.stakes):
            part.hide()
        operator.viewed.connect(self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Hides the ladder and the stakes where the question, or a board that is touched, needs their room."""
        self.ladder.setVisible(self._has_ladder and self.width() >= MIN_WIDTH_FOR_LADDER)
        needed = self.board.touch_height if self._touch and self.card.isHidden() else MIN_QUESTION_HEIGHT
        self.stakes.setVisible(self._has_stakes and self.height() - self.stakes.height() - 6 >= needed)

    def _show(self, view: View) -> None:
        has_slide = view.slide_in_front is not None
        stage = Stage() if has_slide else view.stage
        self.slide.setVisible(has_slide)
        self.card.setVisible(not has_slide and bool(stage.banner or stage.card or not stage.board))
        self.board.setVisible(not has_slide and self.card.isHidden())
        self._has_ladder, self._has_stakes = bool(stage.ladder), bool(stage.stakes or stage.tokens)
        self.stakes.fit()
        self._fit()
        self.update()
