"""The programme picture inside a console."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from graphics.canvas import Canvas, letterbox
from graphics.follower import Follower
from graphics.media.projector import Projector
from graphics.source import ShowSource
from graphics.window import RESIZE_REST_MS
from showctl.protocol.outputs import OutputSettings

FIRST_SIZE = QSize(480, 270)


class Preview(QWidget):
    """A silent, letterboxed programme. Give it a source with the audience's role."""

    def __init__(self, source: ShowSource) -> None:
        super().__init__()
        self.setMinimumSize(160, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Programme preview")
        self._canvas = Canvas(OutputSettings(), FIRST_SIZE)
        self._canvas.on_change(self.update)
        Follower(source, self._canvas.picture)
        Projector(source, self._canvas.picture)
        self._resize_timer = QTimer(self, singleShot=True, interval=RESIZE_REST_MS)
        self._resize_timer.timeout.connect(self._sharpen)

    def sizeHint(self) -> QSize:
        return FIRST_SIZE

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resize_timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(letterbox(self.size()), self._canvas.draw())

    def _sharpen(self) -> None:
        self._canvas.resize(letterbox(self.size() * self.devicePixelRatio()).size())
