"""What the rest of the picture needs of an audio or video file, whether or not Qt Multimedia is there."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from showctl.protocol.panels import Media
from showctl.protocol.views import Playback


class Clip(QObject):
    """A clip that fails to open. Its subclass `QtClip` plays."""

    framed = Signal(QImage)
    ready = Signal()
    """It has opened and, if it is a video, given its first frame."""
    failed = Signal()

    def __init__(self, media: Media, parent: QObject) -> None:
        super().__init__(parent)
        self.media, self.path = media, media.path

    def open(self) -> None:
        self.failed.emit()

    def close(self) -> None:
        self.blockSignals(True)
        self.deleteLater()

    def set_audio_output(self, output: QObject | None) -> None:
        """Takes a `QAudioOutput`, or None for silence."""

    def follow(self, playback: Playback) -> None:
        """Plays, pauses or seeks to match the controller."""
