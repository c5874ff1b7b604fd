"""What the producer's lock means for set-up commands and their controls."""

from showctl.engine.show import Show
from showctl.protocol.commands import Refusal


def require_unlocked(show: Show) -> None:
    if show.locked:
        raise Refusal("The show is locked against set-up changes. The producer can unlock it.")


def disabled_by_lock(show: Show) -> str:
    """For an action's `disabled`."""
    return "The show is locked" if show.locked else ""
