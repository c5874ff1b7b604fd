"""Where the clip of the open card or the slide has got to."""

from collections.abc import Iterator

from msgspec import structs

from showctl.engine.records import MediaCued
from showctl.engine.show import Show
from showctl.protocol.panels import Card, Media
from showctl.protocol.views import Playback


def playback_of(show: Show, card: Card | None) -> Playback | None:
    """None unless the slide or the card has a clip, which waits at its start until something plays it."""
    if video := slide_playback(show):
        return video
    if not (card and card.media and card.media.kind != "picture"):
        return None
    answer = card.revealed and show.game.question(card.id).answer_media is not None
    playback = show.playback
    if playback and (playback.card, playback.answer) == (card.id, answer):
        return playback
    return Playback(card.id, 0, None, answer)


def at_its_end(playback: Playback, media: Media, file_seconds: float | None, now: float) -> Playback | None:
    """The clip as finished, if it has reached its trimmed end or that of its file, whose length may be unknown."""
    ends = [each for each in (media.end, file_seconds) if each is not None]
    if not ends or playback.at(now) < (length := max(0, min(ends) - media.start)):
        return None
    return structs.replace(playback, position=length, since=None, finished=True)


def slide_playback(show: Show) -> Playback | None:
    """None unless a slide with a video is on air."""
    slide = show.covering
    if not (slide and show.plan.slide(slide.name).has_video):
        return None
    waiting = Playback(_clip_id(slide.name), 0, None)
    return show.playback if show.playback and show.playback.card == waiting.card else waiting


def video_started(show: Show, name: str) -> Iterator[MediaCued]:
    """A slide's video plays as the slide goes up."""
    if show.plan.slide(name).has_video:
        yield MediaCued(Playback(_clip_id(name), 0, show.time))


def paused(show: Show, playback: Playback | None) -> Iterator[MediaCued]:
    """Stops a clip where it is, if it is playing."""
    if playback and playback.since is not None:
        yield MediaCued(structs.replace(playback, position=playback.at(show.time), since=None))


def slide_is_running(show: Show, now: float) -> bool:
    """Whether a slide's countdown or video is under way."""
    slide, video = show.covering, slide_playback(show)
    return bool(slide and slide.ends is not None and slide.ends > now) or bool(video and video.since is not None)


def _clip_id(name: str) -> str:
    return f"slide {name}"
