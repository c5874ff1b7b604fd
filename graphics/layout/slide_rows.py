"""A slide's rules, players, prizes or winners: as a list, or as cards where people have room for them."""

from math import ceil
from typing import Any

from graphics.layout.features import rows_and_columns
from graphics.layout.layers import Box, Layer, Shot
from graphics.layout.lettering import in_turn, words
from graphics.layout.people import portrait_at
from showctl.protocol.slides import Slide, SlideRow
from showctl.protocol.theme import initials

ROWS_PER_PAGE = 12
"""The browser overlay's slides.js has the same."""
MAX_PER_COLUMN = 6
MAX_WINNER_CARDS = 4
MAX_PORTRAITS = 3
LONG_ROW_CHARACTERS = 160
LETTER_WIDTH = 0.48
"""On average, as a share of the size of the type."""
MIN_EVEN_SIZE = 30


def rows_layer(shot: Shot, slide: Slide, area: Box, *, compact: bool = False) -> Layer | None:
    """More rows than fit a page take turns. A `compact` list has no cards."""
    room, pages = area.within(area), []
    for first in range(0, len(slide.rows), ROWS_PER_PAGE):
        rows = slide.rows[first : first + ROWS_PER_PAGE]
        if not compact and _suits_cards(slide, room):
            boxes = room.grid(len(rows), rows_and_columns(len(rows))[1], 24, _card_width(slide, len(rows)), 560)
            entries = [_card(shot, slide, row, box) for row, box in zip(rows, boxes, strict=True)]
        else:
            boxes = _list_boxes(rows, room)
            entries = [_line(shot, slide, first + index + 1, row, boxes[index]) for index, row in enumerate(rows)]
        pages.append(Layer("Rows", room, {"rows": entries}, (first, len(entries))))
    return in_turn(slide, area, pages)


def _suits_cards(slide: Slide, room: Box) -> bool:
    few_winners = slide.template == "winners" and len(slide.rows) <= MAX_WINNER_CARDS
    return (slide.template == "players" or few_winners) and room.width >= 1200 and room.height >= 480


def _card_width(slide: Slide, count: int) -> int:
    return 720 if slide.template == "winners" or count == 1 else 460


def _list_boxes(rows: tuple[SlideRow, ...], room: Box) -> list[Box]:
    columns = 1 if len(rows) <= MAX_PER_COLUMN else 2
    depth = ceil(len(rows) / columns)
    tallest = room.height if any(len(row.text) > LONG_ROW_CHARACTERS for row in rows) else 150
    lanes = room.grid(columns, columns, 20)
    return [box for lane in lanes for box in lane.grid(depth, 1, 12, tallest=tallest)]


def _entry(slide: Slide, row: SlideRow, box: Box, *, first: bool = False) -> tuple[dict[str, Any], str, str]:
    """The plate of a row, and the colours of its text and of its figures. A winner and the first prize are lit."""
    if (slide.template == "winners" and row.people) or (slide.template == "prizes" and first):
        return {"box": box, "plate": "lit", "stripe": "accent"}, "ink", "ink"
    return {"box": box, "plate": "pod", "stripe": "accent"}, "on-pod", "on-tile"


def _line(shot: Shot, slide: Slide, number: int, row: SlideRow, box: Box) -> dict[str, Any]:
    entry, colour, figures = _entry(slide, row, box, first=number == 1)
    room, texts, portraits = box.within(box).inset(22, 8).cut_top(4)[1], [], []
    side = min(room.height, 110)
    if slide.template == "rules":
        place, room = room.cut_left(side * 7 // 10, 18)
        texts += words(str(number), place, side * 85 // 100, colour=figures, face="figures")
    if any(each.label for each in slide.rows):
        place, room = room.cut_left(room.width * 28 // 100, 20)
        texts += words(row.label, place, min(52, side * 66 // 100), colour=figures, face="label", align=0)
    if row.people and room.width > 400:
        count = min(len(row.people), MAX_PORTRAITS if room.width > 800 else 1)
        place, room = room.cut_left(count * (side + 6), 14)
        portraits = _portraits(shot, row, place, count)
    if row.amount:
        place, room = room.cut_right(room.width // 4, 16)
        texts += words(row.amount, place, side * 8 // 10, colour=figures, face="figures", align=1)
    if slide.template in ("players", "winners"):
        texts += words(row.text, room, side * 8 // 10, colour=colour, align=0)
    else:
        texts += words(
            row.text,
            room,
            min(58, side * 7 // 10, _even_size(slide, room)),
            colour=colour,
            face="text",
            align=0,
            whole=True,
        )
    return entry | {"words": texts, "portraits": portraits}


def _even_size(slide: Slide, room: Box) -> int:
    """About the size at which the longest row fits, since a list in many sizes looks untidy."""
    letters = max(1, *(len(row.text) for row in slide.rows))
    sizes = (min(room.height / (1.2 * lines), room.width * lines / (LETTER_WIDTH * letters)) for lines in (1, 2, 3))
    return max(MIN_EVEN_SIZE, int(max(sizes)))


def _card(shot: Shot, slide: Slide, row: SlideRow, box: Box) -> dict[str, Any]:
    entry, colour, figures = _entry(slide, row, box)
    room, texts = box.within(box).inset(16, 22), []
    if slide.template == "winners":
        top, room = room.cut_top(70, 10)
        foot, room = room.cut_bottom(90, 4)
        texts += words(row.label, top, 46, colour=figures, face="label")
        texts += words(row.amount, foot, 80, colour=figures, face="figures")
    name, room = room.cut_bottom(room.height * 38 // 100, 12) if row.people else (room, room)
    portraits = _portraits(shot, row, room, min(len(row.people), MAX_PORTRAITS))
    texts += words(row.text, name, 110 if room.height > 180 else 60, colour=colour)
    if slide.template == "players" and portraits and shot.theme.people:
        entry["stripe"] = portraits[0]["portrait"]["colour"]
    return entry | {"words": texts, "portraits": portraits}


def _portraits(shot: Shot, row: SlideRow, room: Box, count: int) -> list[dict[str, Any]]:
    """In a show that gives people no colours or pictures, they have their initials."""
    side = min(room.height, room.width // max(1, count) - 6, 280)
    plain = {"colour": shot.theme.look(shot.view.style).panel, "path": ""}
    people = zip(row.people, row.appearances, room.grid(count, count, 6, side, side), strict=False)
    return [
        {"box": box, "portrait": portrait_at(shot, index, name) or plain | {"initials": initials(name)}}
        for name, index, box in people
    ]
