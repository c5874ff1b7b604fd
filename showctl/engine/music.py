"""Which music belongs to a state of the show, and how far it has got."""

from typing import Any

from msgspec import structs

from showctl.engine import records
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.engine.slides import slide_label
from showctl.protocol.music import MOMENTS, Levels, Moment, Music, Playlist, slide_playlist

RESUMED: tuple[Moment, ...] = ("walk_in", "break", "questions")
"""These go on from where they stopped, so that a second break does not repeat the first. Others begin again."""
RETURN_SECONDS = 20
"""Music that returns within this time, as when a GO too many is undone, does not begin again."""


def playlists(plan: ShowPlan) -> tuple[Playlist, ...]:
    own = (Playlist(slide_playlist(name), slide.music) for name, slide in plan.slides.items() if slide.music)
    return (*(plan.music.playlists if plan.music else ()), *own)


def with_music(show: Show) -> Show:
    """Brings the music into line with what is on air."""
    if show.music is None and not playlists(show.plan):
        return show
    music = show.music or Music(levels=Levels(show.plan.music.level) if show.plan.music else Levels())
    name, label = _wanted(show)
    if show.music and name == music.playlist:
        return show
    stops = {**show.music_stops, music.playlist: (show.time, show.time - music.since)}
    stopped, played = stops.get(name, (show.time, 0))
    if name not in RESUMED and show.time - stopped > RETURN_SECONDS:
        played = 0
    music = structs.replace(music, playlist=name, label=label, since=show.time - played)
    return show.but(music=music, music_stops=stops)


def after_order(music: Music | None, event: Any) -> Music | None:
    """With a fade or a level that the crew have ordered."""
    if music is None:
        return None
    if isinstance(event, records.MusicFaded):
        return structs.replace(music, faded=event.out, fade_seconds=event.seconds)
    return structs.replace(music, levels=structs.replace(music.levels, **{event.sound: event.level}))


def _wanted(show: Show) -> tuple[str, str]:
    """The playlist's name and label."""
    slide, plan = show.covering, show.plan
    if slide and (tracks := plan.slide(slide.name).music):
        # Slides that have the same music share a playlist, so that it plays on from one to the next.
        first = next(name for name, each in plan.slides.items() if each.music == tracks)
        return slide_playlist(first), slide_label(plan, first)
    moment = _moment(show)
    is_named = plan.music and any(each.name == moment for each in plan.music.playlists)
    return (moment, MOMENTS[moment]) if is_named else ("", "")


def _moment(show: Show) -> Moment:
    slide, game = show.covering, show.game
    doors_are_open = show.play.place == 0 and game.phase == "titles"
    if slide and slide.kind != "clear":
        if slide.kind == "break":
            return "break"
        if show.plan.slide(slide.name).template in ("winners", "podium"):
            return "winner"
        if doors_are_open or (show.all_shown and not show.slide):
            return "walk_in"
        return "break" if slide.kind == "holding" or slide.ends is not None else "titles"
    if doors_are_open:
        return "walk_in"
    if game.phase == "titles" or show.play.interval:
        return "titles"
    if game.over:
        return "winner" if game.winners or game.by_crowd else "titles"
    return "questions"
