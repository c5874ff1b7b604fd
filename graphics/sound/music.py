"""What the mixer is to play for a view. A display and `render` both ask here."""

from collections.abc import Iterable

from msgspec import Struct, structs

from graphics.sound import THINK, thinking
from showctl.protocol.music import Music, Playlist
from showctl.protocol.panels import Media
from showctl.protocol.theme import Theme
from showctl.protocol.views import View


class Wanted(Struct, frozen=True):
    music: Music
    style: str
    clip: Media | None = None
    """The music gives way to it, if it has sound."""
    under_clip: bool = False
    """The music was chosen to go with that clip, so it ducks and does not stop."""


def with_thinking_music(playlists: Iterable[Playlist], theme: Theme) -> tuple[Playlist, ...]:
    """In a show with music, the mixer plays that too, so that there is one tune at a time."""
    path = theme.sounds.get(THINK)
    tracks = [Media(file.path, "audio").at(file) for file in theme.used_files() if file.path == path]
    return (*playlists, *([] if path == "" else [Playlist(THINK, tuple(tracks))]))


def wanted_for(view: View, playlists: Iterable[Playlist]) -> Wanted | None:
    """None for a show without music."""
    if (music := view.music) is None:
        return None
    timer = view.timer
    if timer and timer.since is not None and thinking(view) and any(each.name == THINK for each in playlists):
        music = structs.replace(music, playlist=THINK, since=timer.since - (timer.seconds - timer.left))
    # A question's clip may be played again, and may be a tune to name, so its whole question is left clear.
    has_ended = bool(view.slide and view.playback and view.playback.finished)
    return Wanted(music, view.style, None if has_ended else view.clip, bool(view.slide and view.slide.music))
