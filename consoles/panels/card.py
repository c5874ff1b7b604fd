"""The open question with its response and notes, or the banner that the audience is looking at."""

from functools import lru_cache
from string import ascii_uppercase

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from consoles import style
from consoles.painting import (
    ALWAYS_LEFT,
    CENTRE,
    MIN_TEXT_PIXELS,
    RIGHT,
    Canvas,
    Painted,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
    text_height,
    text_width,
)
from consoles.shell.cover import COVER_KEY, HIDDEN
from consoles.shell.operator import Operator
from showctl.protocol.panels import Banner, Card, Media, Result
from showctl.protocol.views import Playback, View

BANNER, RESPONSE = "#16275c", "#11301f"
NOTE_CAPTION_WIDTH = 44
MIN_WIDTH_FOR_NOTE_BESIDE = 460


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
            self._paint_banner(canvas, cut_top(area, area.height() // 5) if card else area, banner)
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
        canvas.user_text(area, banner.title, self._size(68), align=CENTRE, weight=700)

    def _paint_card(self, canvas: Canvas, whole: QRect, card: Card, view: View) -> None:
        canvas.box(whole, style.PANEL)
        area = inset(whole, 16, 10)
        head = cut_top(area, self._size(36))
        stake = cut_right(head, min(head.width() // 2, text_width(card.stake, self._size(26), 700) + 10))
        canvas.text(stake, card.stake, self._size(26), style.ACCENT, RIGHT, 700)
        canvas.user_text(head, card.heading, self._size(24), style.SKY, weight=600)
        # The note and the response take their room first, and the question makes do with the rest.
        if card.notes:
            width = area.width() - NOTE_CAPTION_WIDTH
            least, wanted = (text_height(card.notes, width, size) + 4 for size in (MIN_TEXT_PIXELS + 1, self._size(22)))
            height = min(wanted + 4, max(area.height() // 5, min(least, area.height() // 2)))
            _paint_note(canvas, cut_bottom(area, height), card.notes, self._size(22))
        if card.response:
            height = min(self._size(104), max(48, area.height() // 3))
            _paint_response(canvas, cut_bottom(area, height), card, self._size(42), self._operator.covered)
            cut_bottom(area, 6)
        if (result := view.stage.result) and result.text:
            _paint_result(canvas, cut_bottom(area, min(self._size(44), area.height() // 4)), result, self._size(28))
            cut_bottom(area, 4)
        if card.choices:
            rows = (len(card.choices) + 1) // 2
            places = grid(cut_bottom(area, min(rows * self._size(52), area.height() // 2)), 2, rows, 4)
            for letter, choice, place in zip(ascii_uppercase, card.choices, places, strict=False):
                canvas.box(place, style.RAISED, radius=6)
                words = inset(place, 8, 0)
                canvas.text(cut_left(words, self._size(30)), letter, self._size(26), style.SKY, weight=700)
                canvas.user_text(words, choice, self._size(26), align=ALWAYS_LEFT)
        if card.media and card.media.kind == "picture" and not (picture := _picture(card.media)).isNull():
            frame = inset(cut_right(area, area.width() // 3), 4, 4)
            shown = QRect(frame.topLeft(), picture.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
            shown.moveCenter(frame.center())
            canvas.drawImage(shown, picture)
        elif card.media:
            state = f", {_clip_state(view.playback)}" if view.playback else ""
            # A file is often named after the answer.
            name = "" if self._operator.covered else f": {card.media.file.name}"
            about = f"{card.media.kind.title()}{state}{name}"
            canvas.text(cut_bottom(area, self._size(28)), about, self._size(20), style.DIM)
        canvas.user_text(area, card.text, self._size(48))


class ResponseStrip(Painted):
    """The response, the note and the result alone, for a console whose preview shows the question."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        operator.viewed.connect(lambda: self.update())

    def fit_width(self, width: int) -> None:
        self.setFixedHeight(64 if width >= MIN_WIDTH_FOR_NOTE_BESIDE else 100)

    def paint(self, canvas: Canvas) -> None:
        view, area = self._operator.view, self.rect()
        canvas.box(area, style.PANEL)
        if view is None or (card := view.stage.card) is None or not card.response:
            return
        result = view.stage.result
        beside = QRect()
        if card.notes or (result and result.text):
            wide = area.width() >= MIN_WIDTH_FOR_NOTE_BESIDE
            beside = cut_right(area, area.width() // 2) if wide else cut_bottom(area, area.height() // 2)
        _paint_response(canvas, area, card, 22, self._operator.covered)
        if result and result.text:
            _paint_result(canvas, inset(beside, 8, 2), result, 20)
        elif card.notes:
            _paint_note(canvas, inset(beside, 8, 2), card.notes, 15)


def _paint_response(canvas: Canvas, whole: QRect, card: Card, size: int, covered: bool) -> None:
    hidden = covered and card.response == HIDDEN
    canvas.box(whole, style.BACKGROUND if hidden else RESPONSE)
    area, colour = inset(whole, 12, 3), style.DIM if hidden else style.GOOD
    canvas.caption(cut_top(area, 18), "Answer · on screen" if card.revealed else "Answer · not yet shown", colour)
    if hidden:
        canvas.text(area, f"{HIDDEN} in case the audience can see this screen. {COVER_KEY} shows it.", size, style.DIM)
    else:
        canvas.user_text(area, card.response, size, style.TEXT, weight=700)


def _clip_state(playback: Playback) -> str:
    return "finished" if playback.finished else "paused" if playback.since is None else "playing"


def _paint_note(canvas: Canvas, area: QRect, note: str, size: int) -> None:
    canvas.caption(cut_left(area, NOTE_CAPTION_WIDTH), "Note", style.WARNING)
    canvas.user_text(area, note, size, style.WARNING)


def _paint_result(canvas: Canvas, area: QRect, result: Result, size: int) -> None:
    colour = {"right": style.GOOD, "wrong": style.ERROR, "": style.TEXT}[result.verdict]
    canvas.caption(cut_left(area, 60), "Result", style.DIM)
    canvas.text(area, result.text, size, colour, weight=700)
