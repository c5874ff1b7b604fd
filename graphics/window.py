"""A picture in a window of its own."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtQuick import QQuickWindow

from graphics.canvas import use_software_renderer
from graphics.follower import Follower
from graphics.prepared_picture import PreparedPicture
from graphics.source import ShowSource
from showctl.protocol.outputs import OutputSettings

RESIZE_REST_MS = 150


def choose_renderer() -> None:
    """Chooses the graphics card if there is one, unless QT_QUICK_BACKEND is set. Call it before any window."""
    # Python paints the art, and would hold up a render thread. Qt otherwise waits 5 ms before each frame.
    os.environ.setdefault("QSG_RENDER_LOOP", "basic")
    os.environ.setdefault("QT_QPA_UPDATE_IDLE_TIME", "0")
    # With Direct3D, Qt otherwise draws only when the screen signals its refresh. Wine never does, nor may a screen that
    # is asleep or being replugged, and the window then keeps its first frame, which is black.
    os.environ.setdefault("QT_D3D_NO_VBLANK_THREAD", "1")
    # Emulated OpenGL is far slower than Qt's own software renderer.
    if sys.platform == "linux" and "QT_QUICK_BACKEND" not in os.environ and not any(Path("/dev/dri").glob("render*")):
        use_software_renderer()


class PictureWindow(QQuickWindow):
    """An output's window. The first `frameSwapped` after `picture.view` has changed is the first to show it."""

    def __init__(self, source: ShowSource, output: OutputSettings) -> None:
        super().__init__()
        if output.kind == "overlay":
            surface = self.format()
            surface.setAlphaBufferSize(8)
            self.setFormat(surface)
        self.picture = PreparedPicture(self, output)
        Follower(source, self.picture)
        self._resize_timer = QTimer(self, singleShot=True, interval=RESIZE_REST_MS)
        self._resize_timer.timeout.connect(self._sharpen)
        self.screenChanged.connect(lambda: self._resize_timer.start())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.picture.place(event.size().toSizeF())
        if self.picture.view is None:
            self._sharpen()
        self._resize_timer.start()

    def _sharpen(self) -> None:
        self.picture.sharpen(self.devicePixelRatio())
