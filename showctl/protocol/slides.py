"""What covers the game: the holding slide, a break, or one of the show's own slides."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, structs

from showctl.protocol.media import ShowFile
from showctl.protocol.panels import Media

Template = Literal[
    "", "welcome", "rules", "players", "prizes", "sponsors", "thanks", "winners", "join", "leaderboard", "podium"
]
"""Which ready-made slide it is, if any."""
CROWD_TEMPLATES = ("join", "leaderboard", "podium")
"""Displays fill these from the view's crowd."""


class SlideRow(Struct, frozen=True):
    """A rule, a player, a prize or a game's winner."""

    text: str
    label: str = ""
    """What it is for, such as `First place` or a game's title."""
    amount: str = ""
    people: tuple[str, ...] = ()
    """The names of those whom it is about."""
    appearances: tuple[int | None, ...] = ()
    """For each of them, their index in the theme's `people`."""


class Slide(Struct, frozen=True):
    """Covers the game. `clear` is an empty display. The log has the first four fields, and a view the rest too."""

    kind: Literal["holding", "break", "clear", "own"]
    ends: float | None = None
    """The show time at which its countdown reaches zero."""
    name: str = ""
    since: float = 0
    """The show time at which it went up."""
    label: str = ""
    """Its name for the crew."""
    template: Template = ""
    title: str = ""
    text: str = ""
    rows: tuple[SlideRow, ...] = ()
    media: tuple[Media, ...] = ()
    """One video, or pictures that take turns for `seconds` each."""
    seconds: float = 0
    video_seconds: float | None = None
    """How long its video lasts, once the controller has read the file."""
    music: tuple[Media, ...] = ()

    @property
    def video(self) -> Media | None:
        return next((each for each in self.media if each.kind == "video"), None)

    def changes_after(self, time: float) -> bool:
        """Whether it is still counting down, or may have pictures, names or rows that take turns."""
        return self.kind == "own" or (self.ends is not None and self.ends > time)

    def used_files(self) -> list[ShowFile]:
        return [each.file for each in (*self.media, *self.music)]

    def with_files(self, replace: Callable[[ShowFile], ShowFile]) -> "Slide":
        media, music = (tuple(each.at(replace(each.file)) for each in files) for files in (self.media, self.music))
        return structs.replace(self, media=media, music=music)

    def with_only(self, can_air: Callable[[ShowFile], bool]) -> "Slide":
        """Without the pictures or the video that cannot air. If nothing is left to show, it shows its name."""
        media = tuple(each for each in self.media if can_air(each.file))
        if media == self.media:
            return self
        is_blank = not (media or self.title or self.text or self.rows)
        return structs.replace(self, media=media, title=self.label if is_blank else self.title)

    def later_by(self, seconds: float) -> "Slide":
        ends = None if self.ends is None else self.ends + seconds
        return structs.replace(self, since=self.since + seconds, ends=ends)
