"""A picture that moves, such as a GIF. It goes by show time, so that a rendered video moves as the display did."""

from PySide6.QtGui import QImage, QImageReader

MIN_FRAME_MS, USUAL_FRAME_MS = 20, 100
"""Browsers show a frame that asks for less for the usual time, and GIFs are made for them."""


def is_animated(path: str) -> bool:
    return path.casefold().endswith((".gif", ".webp")) and QImageReader(path).imageCount() > 1


class Animation:
    def __init__(self, path: str, began: float) -> None:
        self.path, self._began = path, began
        self._reader = QImageReader(path)
        self._loop_began = self._next_due = 0.0

    def frame_at(self, time: float) -> QImage | None:
        """The frame for this show time, or None if it is the one that was given last. It loops."""
        seconds, frame = time - self._began, None
        while seconds >= self._next_due:
            if (image := self._reader.read()).isNull():
                if not (length := self._next_due - self._loop_began):
                    return frame
                # Whole loops that nobody saw are skipped.
                self._loop_began = self._next_due = seconds - (seconds - self._next_due) % length
                self._reader = QImageReader(self.path)
                continue
            delay = self._reader.nextImageDelay()
            frame, self._next_due = image, self._next_due + (delay if delay >= MIN_FRAME_MS else USUAL_FRAME_MS) / 1000
        return frame
