"""What simulated guests answer."""

from collections.abc import Sequence
from random import Random

from showctl.engine.crowd.plan import MAX_ANSWER_CHARACTERS
from showctl.engine.simulation import GUESSES

SILENT, RIGHT, MISTYPED = 0.08, 0.5, 0.07
"""The shares of answers. The rest are guesses."""


def simulated_answer(response: str, choices: Sequence[str], chance: Random) -> str:
    """Empty for no answer. Some are mistyped, so that the judge has something to look at."""
    luck, known = chance.random(), response[:MAX_ANSWER_CHARACTERS]
    if luck < SILENT:
        return ""
    if choices:
        return response if response in choices and luck < SILENT + RIGHT else chance.choice(choices)
    if known and luck < SILENT + RIGHT:
        return known
    if len(known) > 1 and luck < SILENT + RIGHT + MISTYPED:
        place = chance.randrange(len(known))
        return known[:place] + known[place + 1 :]
    return chance.choice(GUESSES)
