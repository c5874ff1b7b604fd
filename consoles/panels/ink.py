"""Finger writing."""

import re
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainterPath, QTransform

from consoles.painting import Canvas
from consoles.style import TEXT

STEP = re.compile(r"([ML]?)\s*(-?\d+(?:\.\d+)?)[\s,]+(-?\d+(?:\.\d+)?)")


@lru_cache(maxsize=32)
def _path(ink: str) -> QPainterPath:
    path = QPainterPath()
    for order, x, y in STEP.findall(ink):
        if order == "M":
            path.moveTo(float(x), float(y))
        # A lone point is the dot of an i.
        path.lineTo(float(x) + (order == "M"), float(y))
    return path


def paint_ink(canvas: Canvas, area: QRect, ink: str) -> None:
    """As large as the writing itself allows, whatever part of the page it is on."""
    path = _path(ink)
    bounds = path.boundingRect().adjusted(-12, -12, 12, 12)
    scale = min(area.width() / bounds.width(), area.height() / bounds.height(), 1)
    placed = QTransform.fromTranslate(area.left(), area.center().y()).scale(scale, scale)
    canvas.stroke(TEXT, 2.2)
    canvas.setBrush(Qt.BrushStyle.NoBrush)
    canvas.drawPath(placed.translate(-bounds.left(), -bounds.center().y()).map(path))
