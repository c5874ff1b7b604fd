"""The slide that the audience is looking at, in words that the host can read out, and what comes after it."""

from PySide6.QtCore import QRect

from consoles import style
from consoles.painting import ALWAYS_LEFT, CENTRE, Canvas, Painted, cut_bottom, cut_left, cut_top, fit, grid, inset
from consoles.panels.card import BANNER
from consoles.shell.operator import Operator
from showctl.protocol.slides import Slide, SlideRow

MAX_ROWS_IN_ONE_COLUMN = 8
ROW_GAP = 10
"""Keeps rows apart when each wraps to two lines."""


def row_text(row: SlideRow) -> str:
    text = f"{row.label}: {row.text}" if row.label else row.text
    return f"{text} · {row.amount}" if row.amount else text


class SlidePanel(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self._size = 30 if operator.touch else 22
        operator.viewed.connect(lambda: self.update())

    def paint(self, canvas: Canvas) -> None:
        view, whole = self._operator.view, self.rect()
        if view is None or view.slide is None:
            return
        if view.crew and view.crew.up_next:
            _paint_place(canvas, cut_bottom(whole, 2 * self._size), "Next", view.crew.up_next, self._size)
            cut_bottom(whole, 6)
        canvas.box(whole, BANNER)
        self._paint_slide(canvas, inset(whole, 20, 10), view.slide)

    def _paint_slide(self, canvas: Canvas, area: QRect, slide: Slide) -> None:
        size, title = self._size, (slide.kind == "own" and slide.title) or slide.label
        canvas.caption(cut_top(area, 20), "On air", style.ACCENT)
        if not (slide.rows or slide.text):
            canvas.user_text(area, title, 2 * size, align=CENTRE, weight=700)
            return
        canvas.user_text(cut_top(area, min(2 * size, area.height() // 4)), title, size * 3 // 2, weight=700)
        if slide.text:
            place = cut_bottom(area, area.height() // 5) if slide.rows else area
            canvas.user_text(place, slide.text, size if slide.rows else size * 4 // 3, style.SKY)
        if slide.rows:
            columns = 1 if len(slide.rows) <= MAX_ROWS_IN_ONE_COLUMN else 2
            lines = -(-len(slide.rows) // columns)
            places = grid(cut_top(area, min(area.height(), lines * size * 5 // 2)), columns, lines, ROW_GAP)
            texts = list(map(row_text, slide.rows))
            size = min(fit(text, places[0].width(), places[0].height(), size, 500).size for text in texts)
            for text, place in zip(texts, places, strict=False):
                canvas.user_text(place, text, size, align=ALWAYS_LEFT)


class OnAirStrip(Painted):
    """What is on air and what is next, for a console whose preview shows the slide."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        operator.viewed.connect(lambda: self.update())

    def paint(self, canvas: Canvas) -> None:
        if (view := self._operator.view) and view.crew:
            left, right = grid(self.rect(), 2, 1, 6)
            _paint_place(canvas, left, "On air", view.crew.on_air, 22, style.ACCENT)
            _paint_place(canvas, right, "Next", view.crew.up_next or "The end", 22)


def _paint_place(canvas: Canvas, whole: QRect, caption: str, name: str, size: int, colour: str = style.DIM) -> None:
    canvas.box(whole, style.PANEL)
    area = inset(whole, 12, 3)
    canvas.caption(cut_left(area, 54), caption, colour)
    canvas.user_text(area, name, size, align=ALWAYS_LEFT, weight=600)
