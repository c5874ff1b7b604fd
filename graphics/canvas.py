"""A display drawn into an image, with no window on any screen."""

from collections.abc import Callable
from weakref import WeakMethod

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtQuick import QQuickRenderControl, QQuickRenderTarget, QQuickWindow
from shiboken6 import isValid

from graphics.picture import Picture
from showctl.protocol.outputs import OutputSettings


def use_software_renderer() -> None:
    """Makes the whole process draw in software. Call it before the first Qt Quick window."""
    if QQuickWindow.sceneGraphBackend() != "software":
        QQuickWindow.setSceneGraphBackend("software")


class Canvas(QQuickRenderControl):
    def __init__(self, output: OutputSettings, size: QSize, picture: type[Picture] = Picture) -> None:
        use_software_renderer()
        super().__init__()
        self._window = QQuickWindow(self)
        self.picture = picture(self._window, output)
        self.stale = True
        """Whether `draw` would give something new."""
        # The window reports changes even as it is destroyed, when Python has already let go of this.
        mark_stale = WeakMethod(self._mark_stale)
        self.on_change(lambda: (method := mark_stale()) and method())
        self.resize(size)

    def on_change(self, update: Callable[[], object]) -> None:
        self.sceneChanged.connect(update)
        self.renderRequested.connect(update)

    def resize(self, size: QSize) -> None:
        self._image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        self._image.fill(0)
        self._window.resize(size)
        self._window.contentItem().setSize(size.toSizeF())
        self._window.setRenderTarget(QQuickRenderTarget.fromPaintDevice(self._image))
        self.picture.place(size.toSizeF())
        self.picture.sharpen(1)

    def draw(self) -> QImage:
        """Draws what has changed, always into the same image: copy it to keep it."""
        # Scenes that have left are deleted by the event loop, which rendering does not return to.
        delete_what_waits()
        if self.stale:
            self.polishItems()
            self.sync()
            self.render()
            self.stale = False
        return self._image

    def close(self) -> None:
        """Frees the scenes without waiting for the garbage collector."""
        for each in filter(isValid, (self._window, self)):
            each.deleteLater()

    def _mark_stale(self) -> None:
        self.stale = True


def delete_what_waits() -> None:
    """A widget that draws on a canvas calls this first, since it may itself be waiting to be deleted."""
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def letterbox(room: QSize) -> QRect:
    size = QSize(1920, 1080).scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(16, 9))
    return QRect(QPoint((room.width() - size.width()) // 2, (room.height() - size.height()) // 2), size)
