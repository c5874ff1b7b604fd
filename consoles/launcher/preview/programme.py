"""A still of the programme display, for any view."""

from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from graphics.canvas import Canvas, letterbox
from graphics.window import RESIZE_REST_MS
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

FIRST_SIZE = QSize(480, 270)
_frame_reader = ThreadPoolExecutor(1, "preview frames")


class ProgrammePreview(QWidget):
    """Draws only when it is painted, so views that come faster than that, or while it is hidden, cost nothing."""

    _frame_read = Signal(str, QImage)

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.theme = Theme()
        self._canvas: Canvas | None = None
        self._media: object = None
        self._opening = QTimer(self, singleShot=True, interval=0)
        self._opening.timeout.connect(self._open)
        self._resting = QTimer(self, singleShot=True, interval=RESIZE_REST_MS)
        self._resting.timeout.connect(self._sharpen)
        self._frame_read.connect(self._show_frame, Qt.ConnectionType.QueuedConnection)
        self.setAccessibleName("Preview")
        self.setMinimumSize(160, 90)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_view(self, view: View, theme: Theme | None = None) -> None:
        """Shows an audience's view, at rest. Without a theme, it keeps the last one."""
        self.view, self.theme = view, theme or self.theme
        self.update()

    @property
    def drawn(self) -> View | None:
        """The view that was painted last."""
        return self._canvas.picture.view if self._canvas else None

    def sizeHint(self) -> QSize:
        return FIRST_SIZE

    def heightForWidth(self, width: int) -> int:
        return width * 9 // 16

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resting.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._canvas and self.view:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(self._frame, self._draw(self._canvas, self.view))
            else:
                painter.fillRect(self._frame, Qt.GlobalColor.black)
        if self._canvas is None:
            # The page is seen first, since the scenes take a moment to load.
            self._opening.start()

    @property
    def _frame(self) -> QRect:
        return letterbox(self.size())

    @property
    def _pixels(self) -> QSize:
        return letterbox(self.size() * self.devicePixelRatio()).size()

    def _open(self) -> None:
        self._canvas = self._canvas or Canvas(OutputSettings(), self._pixels)
        self._resting.stop()
        self.update()

    def _sharpen(self) -> None:
        if self._canvas:
            self._canvas.resize(self._pixels)
            self.update()

    def _draw(self, canvas: Canvas, view: View) -> QImage:
        picture = canvas.picture
        if picture.view is not view or picture.theme is not self.theme:
            self._load_media(canvas, view)
            picture.theme = self.theme
            picture.show(view, view.time)
        picture.settle()
        return canvas.draw()

    def _load_media(self, canvas: Canvas, view: View) -> None:
        """Reads the card's picture, or its video's first frame, once and not for each keystroke."""
        media = view.stage.card.media if view.stage.card else None
        if media == self._media:
            return
        self._media, stills = media, canvas.picture.stills
        stills.frames.clear()
        if media and media.kind == "picture":
            stills.load_ahead([media.path])
        elif media and media.kind == "video":
            stills.frames[media.path] = QImage()
            _frame_reader.submit(lambda: self._frame_read.emit(media.path, _frame_at(media.path, media.start)))

    def _show_frame(self, path: str, frame: QImage) -> None:
        if self._canvas and path in self._canvas.picture.stills.frames:
            self._canvas.picture.show_frame(path, frame)
            self.update()


def _frame_at(path: str, seconds: float) -> QImage:
    """A null image if the video cannot be decoded."""
    from graphics.render.footage import UNPLAYABLE, Footage  # PyAV is slow to import.

    try:
        footage = Footage(path)
        frame = footage.frame_at(seconds)
        footage.close()
    except UNPLAYABLE:
        return QImage()
    return frame or QImage()
