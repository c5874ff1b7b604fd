"""Maps another clock to ours, from round trips: a peer's echoes of heartbeats, or a serial board's of pings."""

from collections import deque
from statistics import fmean
from typing import NamedTuple

MAX_CLOCK_SAMPLES = 32
SETTLED_SAMPLES = 8
UNKNOWN_JITTER_SECONDS = 0.1
"""Allowed for while there are too few samples to have seen a slow one."""
JITTER_TAIL_FACTOR = 7
"""Queueing delay falls off about exponentially, so one message in a thousand takes seven times the mean."""
BURST_SECONDS = 0.1
TICK_SECONDS = 2e-6


class Sample(NamedTuple):
    sent: float
    theirs: float
    received: float


class Placed(NamedTuple):
    stamp: float
    uncertainty: float
    late: float = 0
    """How much later `stamp` is than their clock said, if it had to be limited."""


class ClockMap:
    """Estimates another clock's offset from ours, and the delay of its messages. Every time is in seconds."""

    def __init__(self, drift: float = 100e-6, slack: float = 0.02) -> None:
        """`drift` is how far the rates may differ. `slack` is the time from a press until its message is sent."""
        self._drift, self._slack = drift, slack
        self._samples: deque[Sample] = deque(maxlen=MAX_CLOCK_SAMPLES)
        self._burst: tuple[float, float] | None = None
        self._latest = (float("-inf"), float("-inf"))

    def sample(self, sent: float, their_clock: float, received: float) -> None:
        """Adds a round trip: a message left at our time `sent`, and its answer came back at `received`."""
        if received < sent:
            return
        self._samples.append(Sample(sent, their_clock, received))
        low, high = self._offsets(received)
        if low > high:
            # No one offset fits them all, so their clock has jumped, as a phone's does when it sleeps.
            self._samples = deque([self._samples[-1]], maxlen=MAX_CLOCK_SAMPLES)
            self._burst = None

    @property
    def round_trip(self) -> float | None:
        """The quickest of the recent round trips."""
        return min((each.received - each.sent for each in self._samples), default=None)

    @property
    def delay(self) -> float:
        """The longest that a press should take to arrive. Until it is measured, presses are stamped on arrival."""
        trips = [each.received - each.sent for each in self._samples]
        if not trips:
            return 0
        low, high = self._offsets(self._samples[-1].received)
        quickest = min(*trips, high - low)
        # Jitter comes from both directions, and a press makes only one of them.
        jitter = max(JITTER_TAIL_FACTOR * (fmean(trips) - quickest) / 2, max(trips) - quickest)
        unknown = UNKNOWN_JITTER_SECONDS * max(0, 1 - len(trips) / SETTLED_SAMPLES)
        return quickest / 2 + max(jitter, unknown) + self._slack

    def place(self, stamp: float, arrived: float, max_delay: float) -> Placed:
        """Our time for their `stamp`: no later than its arrival, and no earlier than the measured delay allows."""
        if not self._samples:
            return Placed(arrived, max_delay)
        low, high = self._offsets(arrived)
        mapped = stamp + (low + high) / 2
        # Presses close together keep the gaps that their own clock saw, even if a new sample comes between them.
        in_burst = self._burst is not None and 0 <= stamp - self._burst[0] < BURST_SECONDS
        wanted = stamp + self._burst[1] if self._burst and in_burst else mapped
        placed = min(max(wanted, arrived - min(self.delay, max_delay)), arrived)
        if 0 < stamp - self._latest[0] < BURST_SECONDS:
            placed = max(placed, self._latest[1] + TICK_SECONDS)
        if not in_burst:
            self._burst = stamp, placed - stamp
        self._latest = stamp, placed
        return Placed(
            placed, (high - low) / 2 + min(abs(placed - mapped), max_delay), max(0, placed - max(wanted, mapped))
        )

    def _offsets(self, now: float) -> tuple[float, float]:
        """The least and the most that our clock can be ahead of theirs, however unequal the delays each way are.

        They read their clock between `sent` and `received`. The two bounds may come from different samples, which
        makes them much closer than the quickest single round trip.
        """
        return (
            max(each.sent - each.theirs - self._drift * (now - each.sent) for each in self._samples),
            min(each.received - each.theirs + self._drift * (now - each.sent) for each in self._samples),
        )
