"""What a field shows of a file: a small picture, its length and its waveform."""

from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from graphics.media.stills import read_picture
from showctl.protocol.panels import Media

THUMBNAIL = QSize(80, 45)
PEAKS_PER_SECOND = 100


@dataclass(frozen=True)
class Overview:
    seconds: float = 0
    peaks: tuple[float, ...] = ()
    """`PEAKS_PER_SECOND` of them. Empty for a video without sound."""


def read_overview(path: str) -> Overview | None:
    """Decodes all the sound. None if the file cannot be read."""
    from graphics.sound.files import UnreadableSound, in_steps, length_of, read_blocks  # NumPy is slow to import.
    from graphics.sound.synth import RATE

    try:
        steps = in_steps(read_blocks(path), RATE // PEAKS_PER_SECOND)
        peaks = tuple(float(abs(step).max()) for step in steps)
        seconds = max(length_of(path), len(peaks) / PEAKS_PER_SECOND)
    except UnreadableSound:
        return None
    return Overview(seconds, peaks) if seconds else None


def read_thumbnail(media: Media, size: QSize) -> QImage:
    """The picture, or the video's frame at its start. Null if it cannot be read."""
    from graphics.render.footage import frame_of  # PyAV is slow to import.

    image = frame_of(media.path, media.start) if media.kind == "video" else read_picture(media.path, size)
    if image.isNull():
        return image
    return image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
