"""Pictures, and the frame that each video stands at."""

import threading
from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QImageReader

MAX_IMAGE_SIZE = QSize(1200, 560)
"""A picture's room on a card, in units of the 1920×1080 frame."""
AHEAD_BYTES = 60_000_000


class Stills:
    """Reads pictures at the size that they are drawn. A file that cannot be read gives a null image."""

    def __init__(self) -> None:
        self.scale = 1.0
        self.frames: dict[str, QImage] = {}
        """By the video's path."""
        self.unreadable: set[str] = set()
        """Those that failed when they were last read, though their first bytes may be those of an image."""
        self._pictures: dict[str, QImage] = {}

    def get(self, path: str, whole_frame: bool = False) -> QImage:
        if whole_frame:
            return self._read(path, QSize(1920, 1080), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        if path in self.frames:
            return self.frames[path]
        return self._pictures.get(path) or self._read(path)

    def rescale(self, scale: float) -> None:
        if scale > self.scale:
            self.scale, paths, self._pictures = scale, list(self._pictures), {}
            self.load_ahead(paths)

    def forget(self, path: str) -> None:
        self._pictures.pop(path, None)
        self.frames.pop(path, None)
        self.unreadable.discard(path)

    def load_ahead(self, paths: Iterable[str]) -> None:
        """Reads as many as there is room for, off the drawing thread. The rest are read when they are wanted."""
        known, pictures = self._pictures, dict[str, QImage]()
        self._pictures = pictures

        def load(paths: list[str]) -> None:
            room = AHEAD_BYTES
            for path in paths:
                if (
                    room > 0
                    and self._pictures is pictures
                    and not (image := known.get(path) or self._read(path)).isNull()
                ):
                    pictures[path] = image
                    room -= image.sizeInBytes()

        threading.Thread(target=load, args=(list(paths),), name="stills", daemon=True).start()

    def _read(
        self, path: str, room: QSize = MAX_IMAGE_SIZE, fit: Qt.AspectRatioMode = Qt.AspectRatioMode.KeepAspectRatio
    ) -> QImage:
        reader = _reader(path)
        size = reader.size()
        wanted = size.scaled(room * self.scale, fit)
        if size.isValid() and (wanted.width() < size.width() or reader.format().data() == b"svg"):
            reader.setScaledSize(wanted.expandedTo(QSize(1, 1)))
        if (image := reader.read()).isNull():
            self.unreadable.add(path)
        else:
            self.unreadable.discard(path)
        return image


def is_picture(path: str) -> bool:
    return bool(path) and _reader(path).canRead()


def _reader(path: str) -> QImageReader:
    reader = QImageReader(path)
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    return reader
