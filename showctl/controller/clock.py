"""Show time, which runs on across restarts and is never set by the time of day."""

import time
from collections.abc import Callable

from showctl.controller.signals import Signal


class ShowClock:
    def __init__(
        self,
        start: float,
        local_time: Callable[[], float] = time.perf_counter,
        time_of_day: Callable[[], float] = time.time,
    ) -> None:
        self.was_set: Signal[[float]] = Signal()
        self._local_time, self._time_of_day = local_time, time_of_day
        self.set(start)

    def set(self, now: float) -> None:
        self._offset = now - self._local_time()
        self.was_set.emit(now)

    def now(self) -> float:
        return self.of_local(self._local_time())

    def of_local(self, stamp: float) -> float:
        """The show time of a `time.perf_counter()` that any process of this machine has read."""
        return round(stamp + self._offset, 6)

    def wall(self) -> float:
        return round(self._time_of_day(), 3)
