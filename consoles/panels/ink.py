"""Finger writing."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QTransform

from consoles.painting import Canvas
from consoles.style import TEXT
from graphics.ink import ink_path


def paint_ink(canvas: Canvas, area: QRect, ink: str) -> None:
    """Draws handwriting as large as fits, whatever part of the page it is on."""
    path = ink_path(ink)
    bounds = path.boundingRect().adjusted(-12, -12, 12, 12)
    scale = min(area.width() / bounds.width(), area.height() / bounds.height(), 1)
    placed = QTransform.fromTranslate(area.left(), area.center().y()).scale(scale, scale)
    canvas.stroke(TEXT, 2.2)
    canvas.setBrush(Qt.BrushStyle.NoBrush)
    canvas.drawPath(placed.translate(-bounds.left(), -bounds.center().y()).map(path))
