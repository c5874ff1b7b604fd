"""A virtual clock, network and disk, on which the real controller runs until it crashes."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Protocol, cast

from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import STALL_SECONDS
from showctl.controller.joining.access import Access
from showctl.controller.machine import Machine
from showctl.controller.router import Arrival, Router
from showctl.controller.settings import Settings
from showctl.log.store import Store
from showctl.log.writer import RETRY_SECONDS, LogWriter
from showctl.protocol.following import Row
from simulation.loop import VirtualLoop

COMMIT_SECONDS = 0.002


class Surroundings(Protocol):
    chance: Random
    time_of_day: float

    def carry(self, route: bytes, frame: bytes) -> None: ...

    def unlucky(self, odds: float, what: str) -> bool: ...


class Power:
    """Once it is off, nothing that the controller does reaches the network or the disk."""

    def __init__(self, world: Surroundings) -> None:
        self.on = True
        self._world = world

    def survives(self, odds: float, moment: str) -> bool:
        self.on = self.on and not self._world.unlucky(odds, f"crashes {moment}")
        return self.on


class VirtualRouter:
    dropped = 0

    def __init__(self, world: Surroundings, power: Power) -> None:
        self.deliver: Callable[[Arrival], None] = lambda arrival: None
        self._world, self._power = world, power

    def listen(self, deliver: Callable[[Arrival], None]) -> None:
        self.deliver = deliver

    def send(self, route: bytes, frame: bytes) -> bool:
        if self._power.survives(0.0005, "while telling"):
            self._world.carry(route, frame)
        return True

    def close(self) -> None:
        pass


class VirtualDisk:
    """Stands in for the `LogWriter`. It writes a real log, at a pace that the seed decides."""

    def __init__(
        self,
        world: Surroundings,
        loop: VirtualLoop,
        power: Power,
        path: Path,
        seq: int,
        on_commit: Callable[[], object],
    ) -> None:
        self.committed, self.failure = seq, ""
        self.waiting: deque[Row] = deque()
        self.commit_seconds = [COMMIT_SECONDS]
        self._world, self._loop, self._power, self._on_commit = world, loop, power, on_commit
        self._store = Store(path)
        self._appended: dict[int, float] = {}
        self._has_let_down = False
        """It has failed or stalled, and has not caught up since."""

    def append(self, *rows: Row) -> None:
        was_idle = not self.waiting
        self.waiting.extend(rows)
        self._appended.update((row[0], self._loop.time()) for row in rows)
        if was_idle:
            self._begin_commit()

    def pulse(self, time: float) -> None:
        if self._power.on:
            self._store.pulse(time)

    def close(self) -> list[Row]:
        if self._power.on:
            self._store.append(self.waiting)
        self._power.on = False
        self._store.close()
        return []

    def check_told(self, seq: int) -> None:
        """Nobody may hear of a record that is not on the disk, unless the disk has failed or stalled."""
        if seq > self.committed:
            self._note_stall()
            assert self._has_let_down, f"record {seq} was told before it was committed"

    def _note_stall(self) -> None:
        if self.waiting and self._loop.time() - self._appended[self.waiting[0][0]] > STALL_SECONDS - 1e-6:
            self._has_let_down = True

    def _begin_commit(self) -> None:
        slow = self._world.unlucky(0.04, "slow commits")
        seconds = self._world.chance.uniform(0.1, 1.5) if slow else COMMIT_SECONDS
        self._loop.call_later(seconds, self._end_commit, list(self.waiting))

    def _end_commit(self, rows: list[Row]) -> None:
        if not self._power.survives(0.012, "before a commit"):
            return
        self._note_stall()
        if self._world.unlucky(0.01, "failed commits"):
            self.failure, self._has_let_down = "disk I/O error", True
            self._loop.call_later(RETRY_SECONDS, self._begin_commit)
        else:
            self._store.append(rows)
            self.committed, self.failure = rows[-1][0], ""
            for _ in rows:
                del self._appended[self.waiting.popleft()[0]]
            if self.waiting:
                self._begin_commit()
            else:
                self._has_let_down = False
        if self._power.survives(0.012, "after a commit"):
            self._on_commit()


class FatalAlarms(Alarms):
    def __init__(self, announcer: Announcer, loop: VirtualLoop) -> None:
        super().__init__(announcer)
        self._loop = loop

    def fault(self, what: str, error: Exception) -> None:
        error.add_note(what)
        self._loop.faults.append(error)


class VirtualMachine(Machine):
    def __init__(self, world: Surroundings, loop: VirtualLoop) -> None:
        self._world, self._loop, self._power = world, loop, Power(world)
        self.router = VirtualRouter(world, self._power)

    @property
    def crashed(self) -> bool:
        return not self._power.on

    def clock(self, start: float) -> ShowClock:
        return ShowClock(start, self._loop.time, lambda: self._world.time_of_day + self._loop.time())

    def alarms(self, announcer: Announcer) -> Alarms:
        return FatalAlarms(announcer, self._loop)

    def check_port(self, settings: Settings) -> None:
        pass

    def open_router(self, settings: Settings, access: Access) -> Router:
        return cast(Router, self.router)

    def open_writer(self, path: Path, seq: int, on_commit: Callable[[], object]) -> LogWriter:
        self.disk = VirtualDisk(self._world, self._loop, self._power, path, seq, on_commit)
        return cast(LogWriter, self.disk)
