"""A still of a display, for any view."""

from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from graphics.canvas import Canvas, delete_what_waits, letterbox
from graphics.picture import Picture
from graphics.window import RESIZE_REST_MS
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

FIRST_SIZE = QSize(480, 270)
CAMERA = "#59626F"
"""Stands in for the camera's picture behind an overlay."""
_frame_reader = ThreadPoolExecutor(1, "preview frames")


class ProgrammePreview(QWidget):
    """Draws once the event loop is idle, so views that come faster than that, or while it is hidden, cost nothing."""

    _frame_read = Signal(str, QImage)

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.theme, self.output = Theme(), OutputSettings()
        self._canvas: Canvas | None = None
        self._image = QImage()
        self._media: object = None
        # Drawing deletes whatever waits to be deleted, which is not safe inside a paint event.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._draw)
        self._resting = QTimer(self, singleShot=True, interval=RESIZE_REST_MS)
        self._resting.timeout.connect(self._sharpen)
        self._frame_read.connect(self._show_frame, Qt.ConnectionType.QueuedConnection)
        self.setAccessibleName("Preview")
        self.setMinimumSize(160, 90)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_view(self, view: View, theme: Theme | None = None, output: OutputSettings | None = None) -> None:
        """Shows an audience's view, at rest. Without a theme or a kind of display, it keeps the last."""
        self.view, self.theme, self.output = view, theme or self.theme, output or self.output
        if self._canvas:
            self._soon.start()
        else:
            self.update()

    @property
    def picture(self) -> Picture | None:
        """None until the scenes have loaded."""
        return self._canvas.picture if self._canvas else None

    @property
    def drawn(self) -> View | None:
        """The view that was drawn last."""
        return self._canvas.picture.view if self._canvas else None

    def sizeHint(self) -> QSize:
        return FIRST_SIZE

    def heightForWidth(self, width: int) -> int:
        return width * 9 // 16

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resting.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = letterbox(self.size())
        with QPainter(self) as painter:
            painter.fillRect(frame, QColor(CAMERA if self.output.kind == "overlay" else "black"))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, self._image)
        if self._canvas is None or self._outdated(self._canvas.picture):
            # The page is seen first, since the scenes take a moment to load.
            self._soon.start()

    @property
    def _pixels(self) -> QSize:
        return letterbox(self.size() * self.devicePixelRatio()).size()

    def _outdated(self, picture: Picture) -> bool:
        return self.view is not None and (
            picture.view is not self.view or picture.theme is not self.theme or picture.output is not self.output
        )

    def _sharpen(self) -> None:
        if self._canvas and self._pixels != self._image.size():
            self._canvas.resize(self._pixels)
            self._draw()

    def _draw(self) -> None:
        delete_what_waits()
        if not (isValid(self) and self.isVisible()):
            return
        if self._canvas is None:
            self._canvas = Canvas(self.output, self._pixels)
            self._canvas.picture.paints_ahead = False
            self.destroyed.connect(self._canvas.close)
        picture = self._canvas.picture
        if self.view and self._outdated(picture):
            self._load_media(self._canvas, self.view)
            if picture.theme is not self.theme or picture.output is not self.output:
                picture.brief(self.theme, self.output)
            picture.show(self.view, self.view.time)
        picture.settle()
        self._image = self._canvas.draw().copy()
        self.repaint()

    def _load_media(self, canvas: Canvas, view: View) -> None:
        """Reads the pictures of the slide or card, or its video's first frame, once and not for each keystroke."""
        card = view.stage.card
        media = view.slide.media if view.slide else (card.media,) if card and card.media else ()
        if media == self._media:
            return
        self._media, stills = media, canvas.picture.stills
        stills.frames.clear()
        canvas.picture.unplayable.clear()
        stills.load_ahead(each.path for each in media if each.kind == "picture")
        if video := next((each for each in media if each.kind == "video"), None):
            stills.frames[video.path] = QImage()
            _frame_reader.submit(lambda: self._frame_read.emit(video.path, _frame_at(video.path, video.start)))

    def _show_frame(self, path: str, frame: QImage) -> None:
        if self._canvas and path in self._canvas.picture.stills.frames:
            picture = self._canvas.picture
            picture.show_frame(path, frame)
            if frame.isNull():
                picture.unplayable.add(path)
                picture.refresh()
            self._soon.start()


def _frame_at(path: str, seconds: float) -> QImage:
    """A null image if the video cannot be decoded."""
    from graphics.render.footage import frame_of  # PyAV is slow to import.

    return frame_of(path, seconds)
