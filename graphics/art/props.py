"""Small things that look the same in every style."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from graphics.art.brushes import BLACK, WHITE, darker, downward, draw_icon, faint, glow, inset, lighter, pen, rounded
from graphics.ink import ink_path

PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Places in a grid of three by three."""
MIN_STROKE_WIDTH = 4
"""Of finger writing on a small slate, in units of the frame."""


def draw_badge(painter: QPainter, rect: QRectF, disc: QColor, icon: str, ink: QColor) -> None:
    painter.setBrush(downward(rect, (0, lighter(disc, 0.2)), (1, darker(disc, 0.2))))
    painter.setPen(pen(QColor(WHITE), rect.width() * 0.05))
    painter.drawEllipse(inset(rect, rect.width() * 0.03))
    draw_icon(painter, icon, inset(rect, rect.width() * 0.2), ink)


def draw_die(painter: QPainter, rect: QRectF, pips: int, face: QColor, ink: QColor) -> None:
    side = rect.width()
    painter.fillPath(rounded(rect, side * 0.19), downward(rect, (0, darker(face, 0.12)), (1, darker(face, 0.42))))
    top = rect.adjusted(side * 0.025, side * 0.015, -side * 0.025, -side * 0.07)
    painter.fillPath(rounded(top, side * 0.17), downward(top, (0, lighter(face, 0.7)), (1, darker(face, 0.08))))
    for place in map(int, PIPS.get(pips, "")):
        centre = top.center() + QPointF(place % 3 - 1, place // 3 - 1) * side * 0.25
        painter.setBrush(faint(WHITE, 0.9))
        painter.drawEllipse(centre + QPointF(0, side * 0.01), side * 0.088, side * 0.088)
        painter.setBrush(ink)
        painter.drawEllipse(centre, side * 0.085, side * 0.085)
        glow(painter, centre - QPointF(0, side * 0.03), side * 0.06, side * 0.05, faint(BLACK, 0.6))


def draw_handwriting(painter: QPainter, rect: QRectF, strokes: str, ink: QColor) -> None:
    """Draws finger writing so that it fills the space, however small or far off centre it was written."""
    path = ink_path(strokes)
    bounds = inset(path.boundingRect(), -14)
    scale = min(rect.width() / bounds.width(), rect.height() / bounds.height(), rect.width() / 500)
    painter.translate(rect.center())
    painter.scale(scale, scale)
    painter.translate(-bounds.center())
    painter.strokePath(path, pen(ink, max(11, MIN_STROKE_WIDTH / scale)))
