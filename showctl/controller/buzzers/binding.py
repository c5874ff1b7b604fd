"""Set-up by pressing: whose turn it is to press, and which button they may take."""

from collections.abc import Sequence

from showctl.engine.game import NO_SEATS
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal

MAX_WAIT_SECONDS = 60
"""Left open for ever, it would give a seat to whoever next touched a spare button."""


def in_play(show: Show) -> bool:
    """Whether a press now could win a clue, or lock its player out."""
    return show.buzzers is not None and show.buzzers.state != "closed" and not show.held


def at_rest(show: Show) -> bool:
    """Before a game or during a hold, when nobody needs their button or their shortcuts."""
    return show.game.phase == "titles" or show.held


class Binding:
    def __init__(self) -> None:
        self.queue: list[int] = []
        """The players who are yet to press, in turn."""
        self._done: set[int] = set()
        self._asked = 0.0

    def begin(self, show: Show, words: Sequence[str], now: float) -> None:
        players = list(dict.fromkeys(map(show.game.competitor, words))) or list(show.game.competitors)
        if not players:
            raise Refusal(NO_SEATS)
        if show.locked and len(players) > 1:
            raise Refusal("The show is locked, so swap one player's button at a time. The producer can unlock it.")
        if players != self.queue[1:]:
            self._done.clear()
        self.queue, self._asked = players, now

    def may_take(self, show: Show, owner: int | None) -> bool:
        """Whether the player in turn gets a button that belongs to `owner`. If not, it is an ordinary press."""
        if owner is None:
            return True
        if in_play(show) or owner in self._done:
            return False
        return owner in self.queue or (show.game.phase == "titles" and not show.locked)

    def advance(self, now: float) -> None:
        self._done.add(self.queue.pop(0))
        self._asked = now

    def expire(self, show: Show, now: float) -> None:
        if now - self._asked > MAX_WAIT_SECONDS or not set(self.queue) <= set(show.game.competitors):
            self.stop()

    def stop(self) -> None:
        self.queue = []
