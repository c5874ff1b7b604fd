"""Where the open card's audio or video has got to."""

from showctl.engine.show import Show
from showctl.protocol.panels import Card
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
