"""Solid colours and firm outlines, for legibility above all."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from graphics.art.brushes import inset, mix, pen, rounded
from graphics.art.style import FRAME, PlateKind, Style


class Flat(Style):
    def backdrop(self, painter: QPainter) -> None:
        painter.fillRect(FRAME, QColor(self.look.backdrop))

    def plate(self, painter: QPainter, kind: PlateKind, rect: QRectF, colour: QColor, variant: int) -> None:
        look = self.look
        fill, edge, width = {
            "screen": (look.panel, look.trim, 6),
            "frame": (look.backdrop, look.backdrop, 2),
            "billboard": (look.backdrop, look.trim, 6),
            "sign": (look.backdrop, look.accent, 6),
            "wreath": (look.backdrop, look.accent, 20),
            "rung": (colour, look.trim, 2),
            "burst": (look.backdrop, look.accent, 20),
            "header": (mix(look.panel, look.trim, 0.16), look.accent, 4),
            "spent": (look.backdrop, mix(look.backdrop, look.trim, 0.28), 2),
            "lit": (look.accent, look.accent, 3),
            "token": (look.paper, look.paper, 3),
            "paper": (look.paper, look.paper, 3),
            "solid": (colour, look.trim if colour.lightnessF() < 0.45 else colour, 3),
        }.get(kind, (look.panel, look.trim, 3))
        painter.setBrush(QColor(fill))
        painter.setPen(pen(QColor(edge), width))
        painter.drawPath(rounded(inset(rect, width / 2), 10))
