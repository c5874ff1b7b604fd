"""Show time, which runs on across restarts and is never set by the time of day."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from showctl.controller.signals import Signal


def time_with_sleep() -> float:
    """A monotonic clock that runs while the machine sleeps, as `time.perf_counter` may not."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Gap(NamedTuple):
    began: float
    """In show time."""
    seconds: float
    work_seconds: float
    """How much of it the loop spent computing."""


class ShowClock:
    def __init__(
        self,
        start: float,
        local_time: Callable[[], float] = time.perf_counter,
        time_of_day: Callable[[], float] = time.time,
        time_with_sleep: Callable[[], float] | None = None,
        work_time: Callable[[], float] = lambda: 0.0,
    ) -> None:
        """The last two are for `gap`. By default, `local_time` runs during sleep, and work takes no time."""
        self._time_with_sleep, self._work_time = time_with_sleep or local_time, work_time
        self._last_reading = self._time_with_sleep(), local_time(), work_time()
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

    def gap(self) -> Gap:
        """The time since this was last called."""
        with_sleep, local, work = self._last_reading
        self._last_reading = now = self._time_with_sleep(), self._local_time(), self._work_time()
        return Gap(local + self._offset, max(now[0] - with_sleep, now[1] - local), now[2] - work)

    def wall(self) -> float:
        return round(self._time_of_day(), 3)
