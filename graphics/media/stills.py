"""Pictures, and the frame that each video stands at."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader

from showctl.protocol.media import PHONE_PICTURES

MAX_IMAGE_SIZE = QSize(1200, 560)
"""A picture's room on a card, in units of the 1920×1080 frame."""
FRAME_SIZE = QSize(1920, 1080)
AHEAD_BYTES = 24_000_000


class Stills:
    """Reads pictures at the size that they are drawn. A file that cannot be read gives a null image."""

    def __init__(self) -> None:
        self.scale = 1.0
        self.frames: dict[str, QImage] = {}
        """By the video's path."""
        self.unreadable: set[str] = set()
        """Those that failed when they were last read, though their first bytes may be those of an image."""
        self._pictures: dict[str, QImage] = {}
        self._large: set[str] = set()

    def get(self, path: str, whole_frame: bool = False) -> QImage:
        if whole_frame:
            return self._read(path, FRAME_SIZE * self.scale, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        if path in self.frames:
            return self.frames[path]
        return self._pictures.get(path) or self._read(path)

    def enlarge(self, paths: Iterable[str]) -> None:
        """Has these read for the whole frame, and not for a card."""
        for path in set(paths) - self._large:
            self._large.add(path)
            self._pictures.pop(path, None)

    def room_for(self, path: str) -> QSize:
        return (FRAME_SIZE if path in self._large else MAX_IMAGE_SIZE) * self.scale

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
        self, path: str, room: QSize | None = None, fit: Qt.AspectRatioMode = Qt.AspectRatioMode.KeepAspectRatio
    ) -> QImage:
        if (image := read_picture(path, room or self.room_for(path), fit)).isNull():
            self.unreadable.add(path)
        else:
            self.unreadable.discard(path)
        return image


def read_picture(path: str, room: QSize, fit: Qt.AspectRatioMode = Qt.AspectRatioMode.KeepAspectRatio) -> QImage:
    """The picture upright, and no larger than is needed for this room. Null if it cannot be read."""
    data = QBuffer()
    if path.casefold().endswith(PHONE_PICTURES):
        data.setData(_converted(path))
    reader = _reader(data if data.size() else path)
    size = reader.size()
    if reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90:
        room = room.transposed()
    wanted = size.scaled(room, fit)
    if size.isValid() and (wanted.width() < size.width() or reader.format().data() == b"svg"):
        reader.setScaledSize(wanted.expandedTo(QSize(1, 1)))
    return reader.read()


def is_picture(path: str) -> bool:
    """Goes by the file's first bytes."""
    if path.casefold().endswith(PHONE_PICTURES):
        with suppress(OSError), Path(path).open("rb") as file:
            if file.read(8).endswith(b"ftyp"):
                return True
    return bool(path) and _reader(path).canRead()


def _converted(path: str) -> bytes:
    from showctl.photos import UNREADABLE, as_common_picture  # Most shows need no Pillow.

    try:
        return as_common_picture(Path(path))[0]
    except UNREADABLE:
        return b""


def _reader(source: str | QBuffer) -> QImageReader:
    reader = QImageReader(source)
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    return reader
