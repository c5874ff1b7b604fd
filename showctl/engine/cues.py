"""The names of a show's cues."""

from collections.abc import Sequence

from showctl.engine.common import COMMON_LOOKS, COMMON_STINGS
from showctl.engine.format import AnyFormat
from showctl.engine.order import running_order, slide_cue
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.engine.side_game import SIDE_GAME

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
    "life": "Life lost",
    "play-on": "Playing on for fun",
    "class-point": "Point for the class",
}


def format_cues(formats: Sequence[AnyFormat]) -> dict[str, bool]:
    """Each cue that games of these formats can raise, in a tiebreak or practice too, and whether it is a sting."""
    looks = (*(name for rules in formats for name in rules.looks), *COMMON_LOOKS)
    stings = (*COMMON_STINGS, *(name for rules in formats for name in rules.stings))
    own = dict.fromkeys(looks, False) | dict.fromkeys(stings, True)
    return own | {name: name in SIDE_GAME.stings for name in (*SIDE_GAME.looks, *SIDE_GAME.stings) if name not in own}


def order_cues(plan: ShowPlan) -> dict[str, bool]:
    """The looks of the show's slides, titles, standings and breaks."""
    if not plan.cues_running_order:
        return {}
    cues = (*(item.cue for item in running_order(plan)), *map(slide_cue, (*plan.slides, "holding")))
    return dict.fromkeys((*(cue.name for cue in cues), "break"), False)


def cue_label(name: str) -> str:
    """A cue's name in words, for a list that the crew choose from."""
    if name.startswith("slide-"):
        return f"Slide: {name.removeprefix('slide-')}"
    return LABELS.get(name) or name.replace("-", " ").capitalize()


def cue_names(show: Show) -> dict[str, bool]:
    """Those of the present game, and of the running order."""
    return format_cues([show.real_play.rules]) | order_cues(show.plan)
