"""A person's portrait, and the cards of those who help a player."""

from typing import Any

from graphics.layout.layers import Box, Layer, Shot
from showctl.protocol.panels import Helper
from showctl.protocol.theme import Appearance, initials

NEUTRAL = "#56627A"
"""For somebody who has no colour. The browser's portrait.js has the same."""
HELPER_WIDTH, HELPER_GAP = 160, 10
"""The least that a card with a portrait needs."""
UPRIGHT_HEIGHT = 110
"""From this height, a card has its portrait above the name, and not beside it."""


def portrait(shot: Shot, player: int, name: str) -> dict[str, str] | None:
    """What Portrait.qml draws for an id in the view. None in a show whose people have no colours."""
    return portrait_at(shot, shot.view.appearances.get(player), name)


def portrait_at(shot: Shot, index: int | None, name: str) -> dict[str, str] | None:
    """The same for an index in the theme's `people`."""
    return _described(shot.theme.appearance(index), name) if shot.theme.people else None


def _described(appearance: Appearance, name: str) -> dict[str, str]:
    return {"colour": appearance.colour or NEUTRAL, "path": appearance.picture, "initials": initials(name)}


def helpers_width(count: int, each: int = HELPER_WIDTH) -> int:
    return count * (each + HELPER_GAP) - HELPER_GAP


def helpers_layer(shot: Shot, helpers: tuple[Helper, ...], area: Box, columns: int, *largest: int) -> Layer:
    """`largest` limits a card's width and height."""
    boxes = area.grid(len(helpers), columns, HELPER_GAP, *largest)
    cards = [_card(shot, each, box) | {"box": box.within(area)} for each, box in zip(helpers, boxes, strict=True)]
    return Layer("Helpers", area, {"cards": cards}, [each.player for each in helpers])


def _card(shot: Shot, helper: Helper, box: Box) -> dict[str, Any]:
    room = Box(7, 11, box.width - 14, box.height - 15)
    shown = portrait(shot, helper.player, helper.name) or _described(Appearance(), helper.name)
    picture, align = Box(0, 0, 0, 0), 0.5
    if box.height >= UPRIGHT_HEIGHT:
        room = room.inset(box.height // 100, box.height // 24 - 4)
        top, room = room.cut_top(min(room.height - 54, room.height * 55 // 100))
        picture = top.centred(top.height, top.height)
    elif box.width >= HELPER_WIDTH + 30:
        side, room = room.inset(2, 0).cut_left(min(room.height - 3, room.width * 3 // 10), 8)
        picture, align = side.centred(side.width, side.width), 0
    title, caption = room.cut_top(room.height * 53 // 100)
    places = {"picture": picture, "title": title, "caption": caption, "align": align}
    marks = {"colour": shown["colour"], "portrait": shown if picture.width else None}
    return {"name": helper.name, "state": helper.state, "label": helper.label} | marks | places
