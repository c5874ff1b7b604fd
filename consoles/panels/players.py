"""A tile for each player: score, status, written answer, and the actions that concern them."""

from math import ceil
from typing import Literal, get_args

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.layouts import WidgetPool
from consoles.painting import (
    ALWAYS_LEFT,
    CENTRE,
    RIGHT,
    Canvas,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
    split,
    text_width,
)
from consoles.panels.ink import paint_ink
from consoles.panels.player_summaries import PlayerSummary, player_summaries
from consoles.shell.buttons import MIN_TOUCH_PIXELS, ActionButton, Button
from consoles.shell.operator import Operator
from consoles.shell.places import rules_on_another
from graphics.art.brushes import is_light
from showctl.protocol.actions import Action
from showctl.protocol.views import View

GAP = 4
MIN_WORDS_WIDTH = 130
MIN_WIDTH_FOR_NAME_AND_SCORE = 145
MIN_LARGE_TILE_HEIGHT = 112
MAX_PLAYERS_BESIDE_STAGE = 16
"""More than this many are only ever seen in an evening's standings, when there is little else to show."""
Place = Literal["enter", "other", "right", "wrong"]
"""A tile's buttons. `enter` gives the player's wager, roll, buzz or answer, and `other` is such as Withhold."""


class Tile(Button):
    """One player's tile. Actions that do not fit on it are offered when it is tapped."""

    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.summary = PlayerSummary(0, "")
        self.buttons: dict[Place, ActionButton] = {}
        for place in get_args(Place):
            self.buttons[place] = button = ActionButton(operator, height=0, size=20 if operator.touch else 15)
            button.setParent(self)
        self._beside_words = self._invites_typing = False
        self._words = QRect()
        self.setMinimumSize(0, 0)
        self.clicked.connect(self._offer_all)

    def show_summary(self, summary: PlayerSummary, place: QRect) -> None:
        self.summary = summary
        self.setText(summary.name)
        self.setGeometry(place)
        actions, area = _by_place(summary), self.rect()
        spots = self._places_below(area, actions) or self._places_beside(area, actions)
        self._beside_words = area.width() < self.width()
        self._words = inset(area, 8, 3 if area.height() < 100 else 7)
        # On a small tile, the way to type an answer stands where the answer will.
        typed = "enter" in actions and [each.kind for each in actions["enter"].inputs] == ["text"]
        self._invites_typing = typed and "enter" not in spots and not self._written
        if self._invites_typing and not self.operator.touch:
            middle = self._lines(QRect(self._words))[1]
            spots["enter"] = inset(cut_left(middle, min(middle.width(), 130)), 0, middle.height() // 2 - 11)
        for name, button in self.buttons.items():
            action = actions.get(name) if name in spots else None
            button.offer_or_hide(action, name.title() if action and rules_on_another(action) else "")
            button.setGeometry(spots.get(name, QRect()))
        self.update()

    def _places_below(self, area: QRect, actions: dict[Place, Action]) -> dict[Place, QRect]:
        """Takes a strip off a large tile, in which each kind of action has its own part."""
        touch, answer = self.operator.touch, self.summary.answer
        tall = MIN_TOUCH_PIXELS if touch else 32
        if not actions or self.height() < tall + (84 if answer else 60):
            return {}
        if answer is None and set(actions) == {"enter"}:
            return {"enter": inset(cut_bottom(area, tall + 8), 4, 4)}
        if self.width() < (240 if touch else 200):
            ruled = "right" in actions or "wrong" in actions
            if not ruled or self.width() < 2 * (MIN_TOUCH_PIXELS + 2 * GAP):
                return {}
            right, wrong = grid(inset(cut_bottom(area, tall + 8), 4, 4), 2, 1, GAP)
            return {"right": right, "wrong": wrong}
        shares: dict[Place, int] = {"enter": 5, "other": 4, "right": 4, "wrong": 4}
        if touch or self.width() < 340:
            del shares["other"]
        return dict(
            zip(shares, split(inset(cut_bottom(area, tall + 8), 4, 4), list(shares.values()), GAP), strict=True)
        )

    def _places_beside(self, area: QRect, actions: dict[Place, Action]) -> dict[Place, QRect]:
        """Takes the right-hand end off a small tile for the rulings, or else for a wager, a roll or a buzz."""
        tall, wide = (MIN_TOUCH_PIXELS, MIN_TOUCH_PIXELS + 4) if self.operator.touch else (46, 62)
        places: list[Place]
        if "right" in actions or "wrong" in actions:
            places, least_words = ["right", "wrong"], MIN_WORDS_WIDTH
        elif "enter" in actions and all(each.kind != "text" for each in actions["enter"].inputs):
            places, wide, least_words = ["enter"], 96, MIN_WORDS_WIDTH * 7 // 5
        else:
            return {}
        if len(places) * wide + least_words > self.width() or (self.operator.touch and self.height() < tall):
            return {}
        width = min(len(places) * 110, max(len(places) * wide + 2, self.width() // 3))
        strip = inset(cut_right(area, width), 2, max(0, (self.height() - tall) // 2))
        return dict(zip(places, grid(strip, len(places), 1, GAP), strict=True))

    @property
    def _written(self) -> bool:
        answer = self.summary.answer
        return answer is not None and bool(answer.text or answer.ink)

    @property
    def _text_size(self) -> int:
        share = self._words.height() // (4 if self.summary.answer else 3) + 3
        return max(15, min(30 if self.operator.touch else 24, share))

    def _lines(self, area: QRect) -> tuple[QRect, QRect, QRect]:
        """Divides the area for words between the name, the answer and the status."""
        size = self._text_size
        line = min(size, 22) + 2
        wraps = text_width(self.summary.status.words, 12, 600) > area.width() - line
        bottom = max(line, 28) if wraps else line
        if self._written or self._invites_typing:
            return cut_top(area, size + 6), area, cut_bottom(area, bottom)
        area = inset(area, 0, max(0, area.height() // 2 - size * 2))
        return cut_top(area, area.height() - bottom), QRect(), area

    def paint(self, canvas: Canvas) -> None:
        summary, area = self.summary, QRect(self._words)
        answer, score = summary.answer, summary.score
        lit = summary.responding or bool(answer and answer.focus) or bool(score and score.winner)
        canvas.box(self.rect(), style.LIT if lit else style.PANEL, style.ACCENT if lit else "", 2)
        if not answer and area.height() >= MIN_LARGE_TILE_HEIGHT:
            self._paint_large(canvas, inset(area, 6, max(4, area.height() // 2 - 66)))
            return
        (top, middle, bottom), size = self._lines(area), self._text_size
        # Beside a ruling that is due, the name and the answer matter more than the score.
        crowded = not middle.isNull() and top.width() < (260 if self._beside_words else 170)
        narrow = middle.isNull() and top.width() < MIN_WIDTH_FOR_NAME_AND_SCORE
        self._paint_name(canvas, top, size, "" if crowded or narrow else summary.amount)
        if narrow:
            place = cut_right(bottom, min(bottom.width() - 20, text_width(summary.amount, 16, 700) + 4))
            canvas.text(place, summary.amount, 16, self._score_colour, RIGHT, 700)
        self._paint_status(canvas, bottom, min(size, 22) + 2)
        if answer and answer.text:
            canvas.user_text(middle, answer.text, size + 2, style.SKY, ALWAYS_LEFT, 600)
        elif answer and answer.ink:
            paint_ink(canvas, middle, answer.ink)
        elif self._invites_typing and self.operator.touch:
            canvas.text(middle, "Tap to type answer", size - 2, style.DIM)

    def _paint_large(self, canvas: Canvas, area: QRect) -> None:
        self._paint_name(canvas, cut_top(area, area.height() * 3 // 10), 30 if self.operator.touch else 24, "")
        self._paint_status(canvas, cut_bottom(area, 28), 26)
        canvas.text(area, self.summary.amount, 52 if self.operator.touch else 44, self._score_colour, RIGHT, 700)

    def _paint_status(self, canvas: Canvas, area: QRect, line: int) -> None:
        shape, words, colour = self.summary.status
        if shape:
            canvas.mark(cut_left(area, line).adjusted(0, 0, -line // 3, 0), shape, colour)
        if area.width() >= 40:
            canvas.text(area, words, line - 5, colour, weight=600)

    @property
    def _score_colour(self) -> str:
        score = self.summary.score
        return style.ERROR if score and (score.score or 0) < 0 else style.FAINT if score and score.out else style.TEXT

    def _paint_name(self, canvas: Canvas, area: QRect, size: int, amount: str) -> None:
        summary = self.summary
        colour = style.FAINT if summary.score and summary.score.out else style.TEXT
        view, number = self.operator.view, summary.score.seat if summary.score else 0
        own = self.operator.theme.appearance(view.appearances.get(summary.player) if view else None).colour
        if number or own:
            seat = cut_left(area, 26)
            seat = inset(seat, 0, max(0, seat.height() // 2 - 10)).adjusted(0, 0, -6, 0)
            canvas.box(seat, own or style.LINE, style.DIM if own else "", 1, radius=4)
            ink = "#000000" if own and is_light(QColor(own)) else style.TEXT
            canvas.text(seat, str(number or ""), 13, ink, CENTRE, 700)
        place = cut_right(area, min(area.width() * 45 // 100, text_width(amount, size, 700) + 4))
        canvas.text(place, amount, size, self._score_colour, RIGHT, 700)
        canvas.user_text(area, summary.name, size, colour, ALWAYS_LEFT, 600)

    def _offer_all(self) -> None:
        player, operator, answer = self.summary.player, self.operator, self.summary.answer

        def options() -> list[tuple[str, Action]]:
            actions = operator.view.actions if operator.view and operator.source.live else ()
            return [(action.label, action) for action in actions if action.player == player]

        if self._invites_typing and len(self.summary.actions) == 1:
            operator.choose(self.summary.actions[0])
        else:
            operator.choose_among(self.summary.name, options, answer.text if answer else "")


def _by_place(summary: PlayerSummary) -> dict[Place, Action]:
    found: dict[Place, Action] = {}
    for action in summary.actions:
        if action.tone in ("right", "wrong"):
            found.setdefault("right" if action.tone == "right" else "wrong", action)
        else:
            found.setdefault("enter" if action.inputs or summary.answer is None else "other", action)
    return found


class Players(QWidget):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.tiles = WidgetPool(lambda: Tile(operator), self)
        self._summaries: list[PlayerSummary] = []
        self._operator, self._touch = operator, operator.touch
        self.leaderboard: QWidget | None = None
        operator.viewed.connect(self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show(self, view: View) -> None:
        self._summaries = player_summaries(view, touch=self._touch)
        by_crowd = bool(view.crowd and view.crowd.is_game)
        if by_crowd and self.leaderboard is None:
            # A show without a crowd never loads it.
            from consoles.panels.crowd.leaderboard import Leaderboard

            self.leaderboard = Leaderboard(self._operator)
            self.leaderboard.setParent(self)
        if self.leaderboard:
            self.leaderboard.setVisible(by_crowd)
            self.leaderboard.update()
        self._arrange()

    def _arrange(self) -> None:
        if self.leaderboard:
            self.leaderboard.setGeometry(self.rect())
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
