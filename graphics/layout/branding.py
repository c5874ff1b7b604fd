"""The client's logo, which has a place of its own and so covers nothing."""

from PySide6.QtCore import QSizeF

from graphics.art.emblems import plated_size
from graphics.layout.layers import Box, Layer, Shot
from graphics.media.emblems import logo_aspect

LOGO_GAP = 24


def logo_layer(shot: Shot, room: Box, align: float = 1, *, over_dark: bool = False) -> Layer | None:
    """It takes only as much of the room's width as its shape needs. `align` is 0 for the left and 1 for the right."""
    if (aspect := logo_aspect(shot.theme.logo)) is None:
        return None
    width = max(1, round(plated_size(aspect, QSizeF(room.width, room.height)).width()))
    box = Box(room.x + round((room.width - width) * align), room.y, width, room.height)
    return Layer("Logo", box, {"path": shot.theme.logo, "align": align, "overDark": over_dark})


def beside_logo(shot: Shot, strip: Box, widest: int) -> tuple[Layer | None, Box]:
    """The logo at the right of a strip, and the room that it leaves."""
    logo = logo_layer(shot, strip.cut_right(widest)[0])
    return logo, strip.cut_right(logo.box.width, LOGO_GAP)[1] if logo else strip
