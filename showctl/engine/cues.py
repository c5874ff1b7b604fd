"""The names of a show's cues."""

from showctl.engine.common import COMMON_LOOKS, COMMON_STINGS
from showctl.engine.show import Show


def cue_names(show: Show) -> dict[str, bool]:
    """Each cue of the present game, and whether it is a sting."""
    rules = show.real_play.rules
    looks, stings = (*rules.looks, *COMMON_LOOKS), (*COMMON_STINGS, *rules.stings)
    return dict.fromkeys(looks, False) | dict.fromkeys(stings, True)
