"""What the crowd may play."""

from showctl.formats import CrowdOffer
from showctl.formats.jeopardy import final
from showctl.formats.jeopardy.state import FINAL_CLUE_SHOWING, State


def crowd_offer(game: State) -> CrowdOffer | None:
    if game.phase in ("final-wagers", *FINAL_CLUE_SHOWING):
        return _final_offer(game)
    clue = game.clue
    if clue is None:
        return None
    # A Daily Double is asked of a player who is already responding, and its stake is theirs alone.
    unanswered = ("responding",) if clue.daily_double else ("reading", "armed")
    is_open = game.phase in unanswered and not game.rulings.get(clue.slot)
    return CrowdOffer(
        clue.slot,
        game.question(clue.slot).value or game.top_value,
        "revealed" if game.phase == "closed" else "open" if is_open else "closed",
        invited=not (clue.daily_double or game.tied),
    )


def _final_offer(game: State) -> CrowdOffer:
    slot, value = game.final_slot, game.top_value
    if game.phase == "final-wagers":
        return CrowdOffer(slot, value, "wagers", final=True, own_clock=True)
    if game.phase != "final-reveal":
        return CrowdOffer(slot, value, "open", final=True, own_clock=True)
    return CrowdOffer(slot, value, "revealed" if final.is_shown(game, "correct") else "closed", final=True)
