"""Show time, which runs on across restarts and is never set by the time of day."""

import time


class ShowClock:
    def __init__(self, start: float) -> None:
        self.set(start)

    def set(self, now: float) -> None:
        self._offset = now - time.perf_counter()

    def now(self) -> float:
        return self.of_local(time.perf_counter())

    def of_local(self, stamp: float) -> float:
        """For `time.perf_counter()` as read by any process of this machine."""
        return round(stamp + self._offset, 6)

    def wall(self) -> float:
        return round(time.time(), 3)
