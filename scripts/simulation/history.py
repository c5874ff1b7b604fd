"""Every record that any controller ever decided, as a tree. It is kept outside them, so no crash can lose it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from showctl.engine.director import Clock, Director
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.protocol.views import View
from simulation.referee import Referee
from simulation.timeline import Process


class BrokenPromise(AssertionError):
    pass


@dataclass(eq=False)
class Moment:
    """A record, and the show after it."""

    record: Record
    show: Show
    parent: "Moment | None"
    process: Process
    at: float
    """On the timeline."""
    referee: Referee

    def lineage(self) -> Iterator["Moment"]:
        """From this one back to the first."""
        moment: Moment | None = self
        while moment:
            yield moment
            moment = moment.parent

    def __str__(self) -> str:
        record = self.record
        what = record.command or record.step or ", ".join(type(event).__name__ for event in record.events)
        return f"record {record.seq} of epoch {record.epoch} ({record.sender}: {what})"


class History:
    def __init__(self, first: Record, show: Show) -> None:
        self.watchers: list[Callable[[Moment], None]] = []
        self._moments = {name_of(show): Moment(first, show, None, Process.current, 0, Referee())}

    def __iter__(self) -> Iterator[Moment]:
        return iter(self._moments.values())

    def of(self, state: Show | View | Record) -> Moment:
        return self._moments[name_of(state)]

    def add(self, before: Show, record: Record, show: Show) -> None:
        parent, process = self.of(before), Process.current
        referee = parent.referee.after(before, record, show)
        moment = self._moments[name_of(show)] = Moment(record, show, parent, process, process.timeline.now, referee)
        for watcher in self.watchers:
            watcher(moment)

    def director(self) -> type[Director]:
        """The real director, telling this history of each record."""
        history = self

        class WatchedDirector(Director):
            _before: Show

            def __init__(self, show: Show, clock: Clock, emit: Callable[[Record], None], *more: Any) -> None:
                def watched(record: Record) -> None:
                    before, after = self._before, self.show
                    emit(record)
                    self._before = after
                    if Process.current.alive:
                        history.add(before, record, after)

                super().__init__(show, clock, watched, *more)
                self._before = show

            def adopt(self, show: Show) -> None:
                super().adopt(show)
                self._before = show

        return WatchedDirector


def name_of(state: Show | View | Record) -> tuple[int, int, float]:
    """Histories that have diverged share numbers, but not times."""
    return state.epoch, state.seq, state.time
