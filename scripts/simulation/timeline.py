"""Virtual time, and the machines and processes that run in it. One thing runs at a time, so a seed decides all."""

import heapq
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

Work = Callable[..., object]


class Killed(BaseException):
    """Unwinds code whose process has been killed in the middle of it."""


class Timeline:
    def __init__(self) -> None:
        self.now = 0.0
        self.failure: BaseException | None = None
        """The first, which ends the run."""
        self._due: list[tuple[float, int, Work, tuple[Any, ...]]] = []
        self._order = count()

    def at(self, when: float, work: Work, *arguments: object) -> None:
        heapq.heappush(self._due, (when if when > self.now else self.now, next(self._order), work, arguments))

    def after(self, seconds: float, work: Work, *arguments: object) -> None:
        self.at(self.now + seconds, work, *arguments)

    def fail(self, error: BaseException) -> None:
        """Stands in for `raise` wherever the product would catch the error and go on."""
        self.failure = self.failure or error

    def run_until(self, done: Callable[[], object]) -> None:
        """Work may call this too, to wait as a blocking call does."""
        due = self._due
        while self.failure is None and not done():
            self.now, _, work, arguments = heapq.heappop(due)
            work(*arguments)

    def run_for(self, seconds: float) -> None:
        over: list[bool] = []
        self.after(seconds, over.append, True)
        self.run_until(lambda: over)


class Host:
    """A computer, with its own clocks and its own user's files."""

    def __init__(self, timeline: Timeline, name: str, address: str, folder: Path, uptime: float) -> None:
        self.timeline, self.name, self.address, self.folder = timeline, name, address, folder
        self.clock_offset, self.time_of_day_offset = uptime, 1.8e9
        self.processes: list[Process] = []

    def monotonic(self) -> float:
        return self.timeline.now + self.clock_offset

    def time_of_day(self) -> float:
        return self.timeline.now + self.time_of_day_offset


class Process:
    current: ClassVar["Process"]
    """The one whose code is running."""

    def __init__(self, host: Host, name: str) -> None:
        self.host, self.name, self.timeline = host, name, host.timeline
        self.alive, self.frozen = True, False
        self.freezes: list[tuple[float, float]] = []
        """When each that is over began and ended."""
        self.on_death: list[Callable[[], object]] = []
        """What the operating system would tidy up."""
        self._held: list[tuple[float, Work, tuple[Any, ...]]] = []
        self._frozen_at = 0.0
        host.processes.append(self)

    def __str__(self) -> str:
        return f"{self.host.name}'s {self.name}"

    @property
    def running(self) -> bool:
        return self.alive and not self.frozen

    def run(self, work: Work, *arguments: object) -> None:
        """Runs `work` now, as this process."""
        before, Process.current = getattr(Process, "current", self), self
        try:
            work(*arguments)
        except Killed:
            pass
        finally:
            Process.current = before

    def at(self, when: float, work: Work, *arguments: object) -> None:
        """`when` is on the host's monotonic clock."""
        self.timeline.at(when - self.host.clock_offset, self._fall_due, when, work, arguments)

    def after(self, seconds: float, work: Work, *arguments: object) -> None:
        self.at(self.host.monotonic() + seconds, work, *arguments)

    def freeze(self) -> None:
        self.frozen, self._frozen_at = True, self.timeline.now

    def thaw(self) -> None:
        if self.frozen:
            self.frozen = False
            self.freezes.append((self._frozen_at, self.timeline.now))
            held, self._held = self._held, []
            for when, work, arguments in held:
                self.at(when, work, *arguments)

    def kill(self) -> None:
        if self.alive:
            self.alive = False
            self.host.processes.remove(self)
            for work in self.on_death:
                self.timeline.after(0, self.run, work)

    def _fall_due(self, when: float, work: Work, arguments: tuple[Any, ...]) -> None:
        if not self.alive:
            return
        if self.frozen:
            self._held.append((when, work, arguments))
        elif when - self.host.clock_offset > self.timeline.now + 1e-7:
            # The clock has stood still since this was set.
            self.at(when, work, *arguments)
        else:
            self.run(work, *arguments)
