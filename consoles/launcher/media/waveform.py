"""A clip's waveform, with a handle at each end of the part that is played."""

from itertools import pairwise

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.media.overview import PEAKS_PER_SECOND, Overview

MIN_SECONDS = 0.1
HANDLE_WIDTH, BAR_PITCH = 8, 3
KEY_STEPS = {Qt.Key.Key_Left: -0.1, Qt.Key.Key_Right: 0.1}


class Waveform(QWidget):
    """Dragging moves the nearer handle. The arrow keys move the last one used, and Up and Down choose the other."""

    moved = Signal()
    settled = Signal()
    """A drag or a key press is over."""

    def __init__(self) -> None:
        super().__init__()
        self.overview = Overview()
        self.start = self.end = 0.0
        self._playhead: float | None = None
        self._on_end = False
        self.setFixedHeight(52)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setAccessibleName("The part that is played")
        self.setToolTip("Drag the handles to choose the part that is played. The file is not changed.")

    def show_part(self, overview: Overview, start: float, end: float | None) -> None:
        self.overview = overview
        self.start, self.end = min(start, overview.seconds), min(end or overview.seconds, overview.seconds)
        self.update()

    def show_playhead(self, seconds: float | None) -> None:
        self._playhead = seconds
        self.update()

    def x_of(self, seconds: float) -> float:
        return HANDLE_WIDTH + self._span * seconds / (self.overview.seconds or 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._on_end = event.position().x() > self.x_of((self.start + self.end) / 2)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to((event.position().x() - HANDLE_WIDTH) / self._span * self.overview.seconds)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.settled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := KEY_STEPS.get(Qt.Key(event.key())):
            far = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._move_to((self.end if self._on_end else self.start) + step * (10 if far else 1))
            self.settled.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._on_end = not self._on_end
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        height, left, right = self.height(), self.x_of(self.start), self.x_of(self.end)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(style.BACKGROUND))
            if not self.overview.seconds:
                painter.setPen(QColor(style.DIM))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Reading…")
                return
            painter.fillRect(QRectF(left, 0, right - left, height), QColor(style.NOTICE))
            for number, size in enumerate(self._bars()):
                x, tall = HANDLE_WIDTH + number * BAR_PITCH, max(1, size * (height - 8))
                colour = QColor(style.SKY if left <= x <= right else style.FAINT)
                painter.fillRect(QRectF(x, (height - tall) / 2, BAR_PITCH - 1, tall), colour)
            if self._playhead is not None:
                painter.fillRect(QRectF(self.x_of(self._playhead) - 1, 0, 2, height), QColor(style.TEXT))
            for is_end, edge in ((False, left - HANDLE_WIDTH), (True, right)):
                chosen = self.hasFocus() and is_end == self._on_end
                painter.fillRect(QRectF(edge, 0, HANDLE_WIDTH, height), QColor(style.TEXT if chosen else style.ACCENT))
                painter.fillRect(QRectF(edge + 3, height / 2 - 8, 2, 16), QColor(style.BACKGROUND))

    @property
    def _span(self) -> int:
        return max(1, self.width() - 2 * HANDLE_WIDTH)

    def _bars(self) -> list[float]:
        """The height of each, from 0 to 1."""
        peaks, count = self.overview.peaks, max(1, self._span // BAR_PITCH)
        if not (highest := max(peaks, default=0)):
            return [0.0] * count
        edges = (int(self.overview.seconds * PEAKS_PER_SECOND * number / count) for number in range(count + 1))
        return [max(peaks[start : max(end, start + 1)], default=0) / highest for start, end in pairwise(edges)]

    def _move_to(self, seconds: float) -> None:
        if not self.overview.seconds:
            return
        if self._on_end:
            self.end = min(self.overview.seconds, round(max(seconds, self.start + MIN_SECONDS), 1))
        else:
            self.start = max(0.0, round(min(seconds, self.end - MIN_SECONDS), 1))
        self.update()
        self.moved.emit()
