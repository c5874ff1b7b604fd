"""Paints a person's portrait, and the client's logo."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from graphics.art.brushes import (
    BLACK,
    WHITE,
    darker,
    downward,
    faint,
    inset,
    is_light,
    lighter,
    pen,
    resized,
    rounded,
    saved,
)
from graphics.art.lettering import Words, font_for
from graphics.media.emblems import logo_of, portrait_of
from showctl.protocol.theme import Look

CORNER_SHARE = 0.2
"""A portrait is square, so that no colour makes it look like a verdict, which is round."""
FRAME_SHARE = 0.075
STRIPE_HEIGHT = 9


def draw_portrait(painter: QPainter, rect: QRectF, colour: QColor, path: str, initials: str, look: Look) -> None:
    """The picture in a frame of the colour, or else the initials on it."""
    side = rect.width()
    outline, line = rounded(rect, side * CORNER_SHARE), max(1.5, side / 110)
    painter.fillPath(outline, downward(rect, (0, lighter(colour, 0.1)), (0.5, colour), (1, darker(colour, 0.1))))
    # The edge parts it from a plate of the same colour.
    edge = faint(BLACK, 0.35) if is_light(colour) else faint(WHITE, 0.55)
    painter.strokePath(rounded(inset(rect, line / 2), side * CORNER_SHARE - line / 2), pen(edge, line))
    if picture := portrait_of(path):
        frame = max(3, round(min(side * FRAME_SHARE, 8 + side / 40)))
        _fill_with(painter, inset(rect, frame), side * CORNER_SHARE - frame, picture)
        return
    font, letters = font_for(Words(initials, side, side, 100, 0, "title", "", 0.5, ""), look), QPainterPath()
    font.setPixelSize(100)
    letters.setFillRule(Qt.FillRule.WindingFill)
    letters.addText(0, 0, font, initials)
    bounds = letters.boundingRect()
    scale = min(side * 0.0058, side * 0.68 / max(1.0, bounds.width()), side * 0.68 / max(1.0, bounds.height()))
    with saved(painter):
        painter.translate(rect.center())
        painter.scale(scale, scale)
        painter.fillPath(letters.translated(-bounds.center()), QColor(BLACK if is_light(colour) else WHITE))


def draw_stripe(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    """Along the top of a plate, clear of any words."""
    with saved(painter):
        painter.setClipRect(QRectF(rect.left(), rect.top(), rect.width(), max(STRIPE_HEIGHT, rect.height() // 32)))
        painter.fillPath(rounded(rect, 12), colour)


def _margin(aspect: float) -> float:
    """Round a logo on its plate, as a share of the logo's height. A wordmark needs more than a badge."""
    return min(0.34, 0.09 * aspect)


def plated_size(aspect: float, room: QSizeF) -> QSizeF:
    """The largest plate that fits the room, for a logo of this shape with its margin."""
    margins = 2 * _margin(aspect)
    return QSizeF(aspect + margins, 1 + margins).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)


def draw_logo(painter: QPainter, rect: QRectF, path: str, align: float, *, on_dark: bool) -> None:
    """As large as it fits, on a plate that shows it. `on_dark` leaves the plate out for a logo that needs none."""
    if (logo := logo_of(path)) is None:
        return
    ground = None if on_dark and logo.suits_dark else logo.ground
    size = QSizeF(logo.aspect, 1).scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio)
    size = plated_size(logo.aspect, rect.size()) if ground else size
    corner = QPointF(round((rect.width() - size.width()) * align), round((rect.height() - size.height()) / 2))
    place, radius = QRectF(rect.topLeft() + corner, size), min(size.width(), size.height()) * 0.12
    if ground:
        painter.fillPath(rounded(place, radius), ground)
        painter.strokePath(rounded(inset(place, 1), radius - 1), pen(faint(WHITE, 0.3), 2))
        place = inset(place, size.height() * _margin(logo.aspect) / (1 + 2 * _margin(logo.aspect)))
    _fill_with(painter, place, 0, logo.image)


def _fill_with(painter: QPainter, rect: QRectF, radius: float, image: QImage) -> None:
    """Shrinks the image first, since a painter's own smoothing skips pixels."""
    pixels = painter.transform().mapRect(rect).toRect()
    brush = QBrush(resized(image, pixels.size().expandedTo(QSize(1, 1))))
    brush.setTransform(QTransform.fromTranslate(pixels.x(), pixels.y()))
    outline = rounded(QRectF(pixels), radius * painter.transform().m11())
    with saved(painter):
        painter.resetTransform()
        painter.fillPath(outline, brush)
