"""The rig's pictures and sound, and what the processes that make them are told."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.protocol.base import Message
from showctl.protocol.music import Playlist
from showctl.protocol.panels import Media
from showctl.protocol.theme import Colour, Theme

OutputKind = Literal["programme", "overlay", "chroma", "key-fill", "podium", "stage"]
Screen = str | Annotated[int, Meta(ge=1)]
"""A screen's name as the system gives it, or its number from 1. With none, the picture is in an ordinary window."""
NO_AUDIO_DEVICE_STATUS = 10
"""The exit status of `graphics.sound.devices` on a machine that has none."""


class OutputSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^\w.{0,39}$")] = "programme"
    kind: OutputKind = "programme"
    screen: Screen = ""
    key_screen: Screen = ""
    """For the key of a key and fill pair."""
    seat: Annotated[int, Meta(ge=1)] = 1
    """Whose podium it is."""
    colour: Colour = "#00B140"
    """Behind a chroma overlay."""


class SoundSettings(Struct, frozen=True, forbid_unknown_fields=True):
    output: str = ""
    """The one output that plays. If it is not running, the first of the rig's that is."""
    device: str = ""
    """Part of an audio device's name. With none, the system's own choice."""
    level: Annotated[int, Meta(ge=0, le=100)] = 80
    mute: bool = False


class Briefing(Message, frozen=True, tag="briefing"):
    """Sent after the first view, and again when it changes. Only an output gets more than the theme."""

    theme: Theme
    output: OutputSettings = OutputSettings()
    sound: SoundSettings | None = None
    """None for all but the one output that plays."""
    media: tuple[Media, ...] = ()
    """To load ahead."""
    playlists: tuple[Playlist, ...] = ()
    """For the one output that plays."""


class OutputReport(Message, frozen=True, tag="output-report"):
    """Sent after each briefing, and when it changes."""

    place: str
    """Such as `Full screen on HDMI-1, 1920×1080`."""
    screens: tuple[str, ...] = ()
    devices: tuple[str, ...] = ()
    """Audio devices."""
    faults: tuple[str, ...] = ()
    track: str = ""
    """The name of the music that it is playing."""


class RenderOrder(Struct, frozen=True):
    """What `showctl render` asks of the process that draws."""

    log: str
    target: str
    output: OutputSettings
    height: int
    rate: str
    """Frames a second, as a fraction."""
    first: int
    last: int | None
    """A still shows this record. None is the log's last."""


ToController = OutputReport
ToClient = Briefing
