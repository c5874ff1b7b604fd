"""Stings, and the music under thinking time."""

from showctl.protocol.views import View

THINK = "think"
"""The one sound that is no cue's. It loops while people write against the clock."""


def thinking(view: View) -> bool:
    stage = view.stage
    return bool(view.timer and view.timer.since is not None and stage.card and stage.answers and not view.slide)
