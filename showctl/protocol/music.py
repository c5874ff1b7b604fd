"""A show's music: what there is to play, and what should be playing."""

from collections.abc import Callable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, structs

from showctl.protocol.media import ShowFile
from showctl.protocol.panels import Media

Moment = Literal["walk_in", "break", "titles", "questions", "winner"]
MOMENTS: dict[Moment, str] = dict(
    zip(get_args(Moment), ("Walk-in", "Break", "Titles", "Questions", "Winner"), strict=True)
)
"""The parts of an evening that have music, by their keys under `[music]`."""
Level = Annotated[int, Meta(ge=0, le=100)]
FADE_SECONDS = 3
TRACK_ROW = "Music track"
"""The label of the status row that names the track."""


class Playlist(Struct, frozen=True):
    """Tracks that play in turn, and then again. With none that can be played, our own bed does."""

    name: str
    """A `Moment`, or `slide NAME`."""
    tracks: tuple[Media, ...] = ()

    def with_files(self, replace: Callable[[ShowFile], ShowFile]) -> "Playlist":
        return Playlist(self.name, tuple(track.at(replace(track.file)) for track in self.tracks))


class Levels(Struct, frozen=True):
    music: Level = 80
    stings: Level = 100
    clips: Level = 100


class Music(Struct, frozen=True):
    """At show time `t`, the playlist has played for `t - since` seconds."""

    playlist: str = ""
    """Its name. Empty for silence."""
    since: float = 0
    label: str = ""
    """Its name for the crew."""
    levels: Levels = Levels()
    faded: bool = False
    """The crew have faded it out. It keeps its time meanwhile."""
    fade_seconds: float = FADE_SECONDS
    """How long the crew's latest fade takes, out or in."""

    def later_by(self, seconds: float) -> "Music":
        return structs.replace(self, since=self.since + seconds)


def slide_playlist(slide: str) -> str:
    return f"slide {slide}"


def loudness_factor(level: int) -> float:
    """What a level multiplies a sound by. Squared, it sounds about as loud as its number says."""
    return (level / 100) ** 2
