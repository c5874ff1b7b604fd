"""Holds each sender to a rate, so that a flood cannot starve the show."""

from collections.abc import Hashable
from time import monotonic

BURST_SECONDS = 2
MAX_SENDERS = 1000


class Throttle:
    """A token bucket for each sender."""

    def __init__(self, per_second: int) -> None:
        self._rate, self._burst = per_second, per_second * BURST_SECONDS
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def admits(self, sender: Hashable = None) -> bool:
        now = monotonic()
        tokens, since = self._buckets.pop(sender, (self._burst, now))
        tokens = min(self._burst, tokens + (now - since) * self._rate)
        admitted = tokens >= 1
        self._buckets[sender] = tokens - admitted, now
        if len(self._buckets) > MAX_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        return admitted
