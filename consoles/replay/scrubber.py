"""The timeline. It runs by record, so that a break takes no room."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QAbstractSlider

from consoles import style

KNOB_RADIUS = 9
TRACK_Y = 26


class Scrubber(QAbstractSlider):
    def __init__(self) -> None:
        super().__init__()
        self.corrections: Sequence[int] = ()
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(TRACK_Y + KNOB_RADIUS + 3)
        self.setRange(1, 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        part = (event.position().x() - KNOB_RADIUS) / (self.width() - 2 * KNOB_RADIUS)
        self.setSliderPosition(1 + round(part * (self.maximum() - 1)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            here = self._across(self.sliderPosition())
            for end, colour in ((self.width() - KNOB_RADIUS, style.LINE), (here, style.SKY)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(KNOB_RADIUS, TRACK_Y - 3, end - KNOB_RADIUS, 6), 3, 3)
            painter.setBrush(QColor(style.WARNING))
            diamond = QPolygonF([QPointF(0, -6), QPointF(5, 0), QPointF(0, 6), QPointF(-5, 0)])
            for x in {round(self._across(seq)) for seq in self.corrections}:
                painter.drawPolygon(diamond.translated(x, 8))
            painter.setBrush(QColor(style.TEXT))
            painter.drawEllipse(QPointF(here, TRACK_Y), KNOB_RADIUS, KNOB_RADIUS)

    def _across(self, seq: int) -> float:
        return KNOB_RADIUS + (self.width() - 2 * KNOB_RADIUS) * (seq - 1) / max(self.maximum() - 1, 1)
