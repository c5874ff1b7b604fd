"""A token stands for what an action means now, so that two operators pressing it act once."""

from showctl.engine.show import Show
from showctl.engine.verbs import TIMELESS


def token_for(show: Show, verb: str) -> str:
    if verb in TIMELESS:
        return ""
    if verb in ("write", "draw") and (pens := show.rules.pens(show.game)):
        # A draft belongs to its question, whatever the crew did while it was on its way.
        return f"{show.play.number} {pens.slot} {len(show.swapped)}"
    return f"{show.epoch}.{show.history if verb in ('undo', 'redo') else show.moment}"
