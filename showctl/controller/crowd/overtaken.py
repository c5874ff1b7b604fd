"""Finds answers that a worker held through an outage, and that their guest has since replaced through another."""

from collections.abc import Iterable, Sequence
from itertools import count

from showctl.protocol.crowd_wire import Entry, Join, Refused

OVERTAKEN = Refused("You have answered on another screen.", "declined")
WORKERS_KEPT = 4
"""For each guest. A join at a worker that has been dropped counts as their oldest."""


class Overtaken:
    """Stamps cannot tell which is the later answer, since a takeover sets show time back. The order of joining can."""

    def __init__(self) -> None:
        self._joins = count(1)
        self._joined: dict[str, dict[str, int]] = {}
        """By guest's key, and then by worker: the number of their latest join there."""
        self._latest: dict[str, tuple[str, int]] = {}
        """By guest's key: the question that they answered last, and the join that the answer followed."""

    def places(self, worker: str, entries: Sequence[Entry]) -> set[int]:
        """Those of one batch that must not count."""
        overtaken = set()
        for place, entry in enumerate(entries):
            question, latest_join = self._latest.get(entry.key, ("", 0))
            joined = self._joined.setdefault(entry.key, {})
            if isinstance(entry, Join):
                joined[worker] = next(self._joins)
                if len(joined) > WORKERS_KEPT:
                    del joined[min(joined, key=joined.__getitem__)]
            elif question == entry.id and joined.get(worker, 0) < latest_join:
                overtaken.add(place)
            else:
                self._latest[entry.key] = entry.id, joined.get(worker, 0)
        return overtaken

    def forget(self, keys: Iterable[str]) -> None:
        """For keys that are no guest's, of which a worker could make up any number."""
        for key in keys:
            self._joined.pop(key, None)
            self._latest.pop(key, None)
