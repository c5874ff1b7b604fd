"""What a display and its music player say to each other, as one line of JSON each."""

from msgspec import Struct

from graphics.sound.music import Wanted
from showctl.protocol.music import Playlist


class Settings(Struct, frozen=True, tag=True):
    device: str
    """The audio device's id, in hexadecimal."""
    volume: float
    playlists: tuple[Playlist, ...]


class Follow(Struct, frozen=True, tag=True):
    """Sent with each view and each heartbeat."""

    wanted: Wanted | None
    clock_offset: float
    """Show time less `time.perf_counter()`."""


class Duck(Struct, frozen=True, tag=True):
    seconds: float


class Report(Struct, frozen=True):
    track: str = ""
    faults: tuple[str, ...] = ()


Order = Settings | Follow | Duck
