"""The real controller, with its socket and its clock replaced by the simulation's."""

from collections.abc import Callable
from typing import Protocol, cast

from showctl.content.shows.rig import Rig
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.controller import Controller
from showctl.controller.router import Arrival, Router
from showctl.controller.settings import Settings
from showctl.log.recovery import resume_log
from showctl.protocol.following import Row


class Crash(BaseException):
    """The controller's process is gone at this instant."""


class Surroundings(Protocol):
    time: float
    time_of_day: float

    def carry(self, route: bytes, frame: bytes) -> bool: ...

    def maybe_crash(self) -> None: ...


class VirtualClock(ShowClock):
    def __init__(self, world: Surroundings, start: float) -> None:
        self._world, self._offset = world, start - world.time

    def now(self) -> float:
        return self.of_local(self._world.time)

    def wall(self) -> float:
        return self._world.time_of_day + self._world.time


class VirtualRouter:
    def __init__(self, world: Surroundings) -> None:
        self.send = world.carry


class Machine(Controller):
    def __init__(self, world: Surroundings, settings: Settings, announcer: Announcer, run: int) -> None:
        self._world = world
        recovered = resume_log(settings.log_path)
        super().__init__(settings, Rig(), recovered, announcer, active=True)
        self.run = str(run)
        self.clock = self.director.clock = VirtualClock(world, recovered.time)
        self.open_log()
        commit = self.log.append

        def commit_or_crash(*rows: Row) -> None:
            world.maybe_crash()
            commit(*rows)
            # The real disk's pace must not decide anything, or a seed would not repeat.
            while self.log.waiting:
                commit()
            world.maybe_crash()

        self.log.append = commit_or_crash  # type: ignore[method-assign]

    def open_router(self, deliver: Callable[[Arrival], None]) -> Router:
        self.deliver = deliver
        return cast(Router, VirtualRouter(self._world))

    def reschedule(self) -> None:
        """The simulation ticks the director itself."""

    def fault(self, what: str, error: Exception) -> None:
        raise Broken(what) from error


class Broken(BaseException):
    """A fault that the controller would have survived with an alarm. Here it fails the run."""
