"""A key and fill pair for a vision mixer. Both come from one drawing of each frame, so they cannot disagree."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QRasterWindow, QResizeEvent

from graphics.canvas import Canvas, letterbox
from graphics.follower import Follower
from graphics.prepared_picture import PreparedPicture
from graphics.source import ShowSource
from showctl.protocol.outputs import OutputSettings


def key_of(frame: QImage) -> QImage:
    """White where the frame is solid, and black where it is clear."""
    key = frame.convertToFormat(QImage.Format.Format_Alpha8)
    key.reinterpretAsFormat(QImage.Format.Format_Grayscale8)
    return key


class MixerWindow(QRasterWindow):
    """The key or the fill. The fill is the overlay on black, which mixers call premultiplied or shaped."""

    def __init__(self, canvas: Canvas, *, key: bool) -> None:
        super().__init__()
        self.canvas, self._key = canvas, key
        canvas.on_change(self.update)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._key:
            self.canvas.resize(letterbox(event.size() * self.devicePixelRatio()).size())

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = self.canvas.draw()
        with QPainter(self) as painter:
            painter.fillRect(QRect(0, 0, self.width(), self.height()), Qt.GlobalColor.black)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(letterbox(self.size()), key_of(frame) if self._key else frame)


def open_pair(source: ShowSource, output: OutputSettings) -> tuple[MixerWindow, MixerWindow]:
    """Opens the two windows, and returns the fill and then the key."""
    canvas = Canvas(output, QSize(1280, 720), PreparedPicture)
    Follower(source, canvas.picture)
    return MixerWindow(canvas, key=False), MixerWindow(canvas, key=True)
