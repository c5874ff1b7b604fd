"""Where the open card's audio or video has got to."""

from msgspec import structs

from showctl.engine.show import Show
from showctl.protocol.panels import Card, Media
from showctl.protocol.views import Playback


def playback_of(show: Show, card: Card | None) -> Playback | None:
    """None unless the card has a clip, which waits at its start until somebody plays it."""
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
