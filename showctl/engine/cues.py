"""The names of a show's cues."""

from showctl.engine.common import COMMON_LOOKS, COMMON_STINGS
from showctl.engine.show import Show

LABELS = {
    "round": "Round title",
    "armed": "Buzzers open",
    "final": "Final: wagers",
    "final-think": "Final: thinking time",
    "final-reveal": "Final: reveal",
    "turn": "Player’s turn",
    "million": "Top question",
    "start": "Game start",
    "end": "Game over",
    "right": "Right answer",
    "wrong": "Wrong answer",
    "time-up": "Time is up",
    "daily-double": "Daily Double",
    "locked": "Answer locked in",
    "safe": "Safe amount reached",
    "walk": "Walk away",
}


def cue_label(name: str) -> str:
    """A cue's name in words, for a list that the crew choose from."""
    return LABELS.get(name) or name.replace("-", " ").capitalize()


def cue_names(show: Show) -> dict[str, bool]:
    """Each cue of the present game, and whether it is a sting."""
    rules = show.real_play.rules
    looks, stings = (*rules.looks, *COMMON_LOOKS), (*COMMON_STINGS, *rules.stings)
    return dict.fromkeys(looks, False) | dict.fromkeys(stings, True)
