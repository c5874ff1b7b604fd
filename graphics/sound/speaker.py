"""What an output needs of its sound, whether or not Qt Multimedia is there."""

from PySide6.QtCore import QObject, Signal

from graphics.media.multimedia import multimedia_fault
from showctl.protocol.music import Playlist
from showctl.protocol.outputs import SoundSettings


class Speaker(QObject):
    """A speaker that is silent, and reports why. Its subclass `QtSpeaker` plays."""

    changed = Signal()
    clip_output: QObject | None = None
    """The `QAudioOutput` for a question's audio or video."""

    @property
    def devices(self) -> tuple[str, ...]:
        return ()

    @property
    def faults(self) -> list[str]:
        return [multimedia_fault()]

    @property
    def track(self) -> str:
        """The name of the music that is playing."""
        return ""

    def set(self, settings: SoundSettings | None, playlists: tuple[Playlist, ...] = ()) -> None:
        """Applies the device and the level. None silences it, while another output plays."""

    def set_clip_gain(self, gain: float) -> None:
        """Makes the open clip quieter by a factor up to 1."""
