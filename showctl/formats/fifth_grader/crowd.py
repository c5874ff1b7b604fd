"""What the crowd may play."""

from showctl.formats import CrowdOffer
from showctl.formats.fifth_grader.state import CARD_SHOWING, MILLION, State

POINTS_FOR_EACH_GRADE = 100
POINTS_FOR_THE_MILLION = 1000


def crowd_offer(game: State) -> CrowdOffer | None:
    if game.phase not in CARD_SHOWING:
        return None
    deck = game.asked.space.deck
    return CrowdOffer(
        game.asked.slot,
        POINTS_FOR_THE_MILLION if deck == MILLION else POINTS_FOR_EACH_GRADE * int(deck),
        "open" if game.phase == "writing" else "revealed" if game.phase == "revealed" else "closed",
        final=deck == MILLION,
        own_clock=True,
        one_contestant=True,
    )
