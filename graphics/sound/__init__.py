"""Stings, and the music under thinking time."""

from collections.abc import Iterable

from showctl.protocol.cues import Cue
from showctl.protocol.views import View

THINK = "think"
"""The one sound that is no cue's. It loops while people write against the clock."""


def audible(cues: Iterable[Cue]) -> set[str]:
    """The stings of one record, each once. A lock-in that only follows from another sting would muddy it."""
    names = {cue.name for cue in cues if cue.sting}
    return names - {"locked"} or names


def thinking(view: View) -> bool:
    stage = view.stage
    return bool(view.timer and view.timer.since is not None and stage.card and stage.answers and not view.slide)
