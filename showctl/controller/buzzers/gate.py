"""Keeps a bouncing or flooding button from reaching the race, where each press costs a commit."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field

from showctl.engine.show import Show

BOUNCE_SECONDS = 0.03
FLOOD_PRESSES = 25
"""In one second. The fastest fingers manage about half of that."""
QUIET_SECONDS = 1.0


@dataclass
class History:
    arrivals: deque[float] = field(default_factory=lambda: deque(maxlen=FLOOD_PRESSES))
    stamp: float = float("-inf")
    moment: int = -1

    def floods(self, now: float) -> bool:
        return len(self.arrivals) == FLOOD_PRESSES and now - self.arrivals[0] < QUIET_SECONDS


class Gate:
    def __init__(self) -> None:
        self.dropped = 0
        self._recent: dict[Hashable, History] = {}

    def admits(self, button: Hashable, stamp: float, now: float, show: Show) -> bool:
        if (history := self._recent.get(button)) is None:
            self._recent = {key: old for key, old in self._recent.items() if now - old.arrivals[-1] < QUIET_SECONDS}
            history = self._recent[button] = History()
        history.arrivals.append(now)
        # Once the game has moved on, a press means something new, however soon it follows the last.
        bounced = abs(stamp - history.stamp) < BOUNCE_SECONDS and history.moment == show.moment
        if bounced or history.floods(now):
            self.dropped += 1
            return False
        history.stamp, history.moment = stamp, show.moment
        return True

    def floods(self, button: Hashable, now: float) -> bool:
        return button in self._recent and self._recent[button].floods(now)
