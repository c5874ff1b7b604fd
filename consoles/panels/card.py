"""The open question with its response and notes, or the banner that the audience is looking at."""

from functools import lru_cache
from string import ascii_uppercase

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from consoles import style
from consoles.painting import (
    CENTRE,
    RIGHT,
    Canvas,
    Painted,
    cut_bottom,
    cut_right,
    cut_top,
    grid,
    inset,
    text_height,
    text_width,
)
from consoles.shell.cover import HIDDEN
from consoles.shell.operator import Operator
from showctl.protocol.panels import Banner, Card, Media
from showctl.protocol.views import View

BANNER, RESPONSE = "#16275c", "#11301f"


@lru_cache(maxsize=2)
def _picture(media: Media) -> QImage:
    """The picture at a console's size. Null until it has been fetched, or if it cannot be read."""
    image = QImage(media.path) if media.path else QImage()
    return image if image.isNull() else image.scaledToHeight(400, Qt.TransformationMode.SmoothTransformation)


class CardPanel(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self._scale = 1.0 if operator.touch else 0.72
        operator.viewed.connect(lambda: self.update())

    def paint(self, canvas: Canvas) -> None:
        if (view := self._operator.view) is None:
            return
        banner, card, area = view.stage.banner, view.stage.card, self.rect()
        if banner:
            self._paint_banner(canvas, cut_top(area, area.height() // 4) if card else area, banner)
            cut_top(area, 6)
        if card:
            self._paint_card(canvas, area, card, view)

    def _size(self, pixels: int) -> int:
        return round(pixels * self._scale)

    def _paint_banner(self, canvas: Canvas, whole: QRect, banner: Banner) -> None:
        canvas.box(whole, BANNER)
        area = inset(whole, 24, max(4, whole.height() // 2 - 130))
        if banner.subtitle:
            canvas.text(cut_bottom(area, area.height() // 3), banner.subtitle, self._size(30), style.SKY, CENTRE)
        canvas.text(area, banner.title, self._size(68), align=CENTRE, weight=700)

    def _paint_card(self, canvas: Canvas, whole: QRect, card: Card, view: View) -> None:
        canvas.box(whole, style.PANEL)
        area = inset(whole, 16, 10)
        head = cut_top(area, self._size(36))
        stake = cut_right(head, min(head.width() // 2, text_width(card.stake, self._size(26), 700) + 10))
        canvas.text(stake, card.stake, self._size(26), style.ACCENT, RIGHT, 700)
        canvas.text(head, card.heading, self._size(24), style.SKY, weight=600)
        if card.notes:
            notes, size = f"Note: {card.notes}", self._size(22)
            height = min(area.height() // 5, text_height(notes, area.width(), size) + 8)
            canvas.text(cut_bottom(area, height), notes, size, style.WARNING)
        if card.response:
            self._paint_response(canvas, cut_bottom(area, min(self._size(104), area.height() // 3)), card)
            cut_bottom(area, 6)
        if card.choices:
            rows = (len(card.choices) + 1) // 2
            places = grid(cut_bottom(area, min(rows * self._size(52), area.height() // 2)), 2, rows, 4)
            for letter, choice, place in zip(ascii_uppercase, card.choices, places, strict=False):
                canvas.box(place, style.RAISED, radius=6)
                canvas.text(inset(place, 8, 0), f"{letter}   {choice}", self._size(26))
        if card.media and card.media.kind == "picture" and not (picture := _picture(card.media)).isNull():
            frame = inset(cut_right(area, area.width() // 3), 4, 4)
            shown = QRect(frame.topLeft(), picture.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
            shown.moveCenter(frame.center())
            canvas.drawImage(shown, picture)
        elif card.media:
            state = "" if view.playback is None else ", paused" if view.playback.since is None else ", playing"
            # A file is often named after the answer.
            name = "" if self._operator.covered else f": {card.media.file.name}"
            about = f"{card.media.kind.title()}{state}{name}"
            canvas.text(cut_bottom(area, self._size(28)), about, self._size(20), style.DIM)
        canvas.text(area, card.text, self._size(48))

    def _paint_response(self, canvas: Canvas, whole: QRect, card: Card) -> None:
        hidden = self._operator.covered and card.response == HIDDEN
        canvas.box(whole, style.BACKGROUND if hidden else RESPONSE)
        area, colour = inset(whole, 12, 3), style.FAINT if hidden else style.GOOD
        canvas.caption(cut_top(area, 20), "Answer · on screen" if card.revealed else "Answer · not yet shown", colour)
        canvas.text(area, card.response, self._size(42), style.FAINT if hidden else style.TEXT, weight=700)
