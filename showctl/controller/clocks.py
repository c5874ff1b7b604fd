"""Maps another machine's clock to show time, from the echoes of heartbeats."""

from collections import deque

SAMPLES = 32


class ClockMap:
    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque(maxlen=SAMPLES)

    def sample(self, sent: float, their_clock: float, received: float) -> None:
        """A heartbeat left at show time `sent`, and its echo came back at `received`."""
        if received >= sent:
            self._samples.append((received - sent, (sent + received) / 2 - their_clock))

    @property
    def round_trip(self) -> float | None:
        """The quickest of the recent ones, in seconds."""
        return min(self._samples)[0] if self._samples else None

    def show_time(self, stamp: float, arrived: float) -> float:
        return min(arrived, stamp + min(self._samples)[1]) if self._samples else arrived
