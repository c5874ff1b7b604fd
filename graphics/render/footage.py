"""A video question's frames by position, since a player would run on the wall clock."""

from contextlib import closing

import av
from PySide6.QtGui import QImage, QTransform

SEEK_BEYOND_SECONDS = 2


class Footage:
    def __init__(self, path: str) -> None:
        """Opens the video. Raises one of `UNPLAYABLE`."""
        self._container = av.open(path)
        self._stream = self._container.streams.video[0]
        self._origin = (self._container.start_time or 0) / av.time_base
        self._next: av.VideoFrame | None = None
        self._fresh, self._position = True, 0.0
        self._seek(0)

    def frame_at(self, seconds: float) -> QImage | None:
        """The frame at this position, or None if it is the one that was given last."""
        if not self._position <= seconds <= self._position + SEEK_BEYOND_SECONDS:
            self._seek(seconds)
        self._position, due = seconds, None
        while self._next is not None and (self._fresh or self._next.time - self._origin <= seconds + 1e-6):
            due, self._next, self._fresh = self._next, next(self._frames, None), False
        if due is None:
            return None
        # A DVD's pixels are not square, and a phone stores an upright video on its side.
        width = round(due.width * (self._stream.sample_aspect_ratio or 1))
        plane = due.reformat(width, due.height, "rgba").planes[0]
        image = QImage(bytes(plane), width, due.height, plane.line_size, QImage.Format.Format_RGBX8888).copy()
        return image.transformed(QTransform().rotate(-due.rotation)) if due.rotation else image

    def close(self) -> None:
        self._container.close()

    def _seek(self, seconds: float) -> None:
        self._container.seek(round((self._origin + seconds) * av.time_base))
        self._frames = self._container.decode(self._stream)
        self._next, self._fresh, self._position = next(self._frames, None), True, seconds


UNPLAYABLE = (av.FFmpegError, OSError, IndexError)


def frame_of(path: str, seconds: float) -> QImage:
    """One frame of a video. Null if it cannot be decoded."""
    try:
        with closing(Footage(path)) as footage:
            return footage.frame_at(seconds) or QImage()
    except UNPLAYABLE:
        return QImage()
