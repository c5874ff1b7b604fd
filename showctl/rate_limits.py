"""Holds senders to a rate, so that a flood cannot starve the show."""

from collections.abc import Hashable
from time import monotonic

BURST_SECONDS = 2
MAX_TRACKED_SENDERS = 1000


class TokenBucket:
    """Admits `burst` units at once, and then `per_second`. The usual burst is `BURST_SECONDS` at that rate."""

    def __init__(self, per_second: float, burst: float | None = None) -> None:
        self._per_second = per_second
        self._burst = self._left = per_second * BURST_SECONDS if burst is None else burst
        self._filled_at = monotonic()

    def admits(self, cost: int = 1) -> bool:
        """Spends `cost` if that much is left."""
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._filled_at) * self._per_second)
        self._filled_at = now
        if self._left < cost:
            return False
        self._left -= cost
        return True


class Throttle:
    """A token bucket for each sender. Past `MAX_TRACKED_SENDERS`, it forgets the one that has been quiet longest."""

    def __init__(self, per_second: float, burst: float | None = None) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: dict[Hashable, TokenBucket] = {}

    def admits(self, sender: Hashable = None) -> bool:
        bucket = self._buckets.pop(sender, None) or TokenBucket(self._per_second, self._burst)
        self._buckets[sender] = bucket
        if len(self._buckets) > MAX_TRACKED_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        return bucket.admits()
