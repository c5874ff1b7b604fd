"""Finds answers that a worker held through an outage, and that their guest has since replaced through another."""

from collections.abc import Sequence
from itertools import count

from showctl.protocol.crowd_wire import Entry, Join, Refused

OVERTAKEN = Refused("You have answered on another screen.", "declined")


class Overtaken:
    """Stamps cannot tell which is the later answer, since a takeover sets show time back. The order of joining can."""

    def __init__(self) -> None:
        self._joins = count(1)
        self._joined: dict[str, dict[str, int]] = {}
        """By worker, and then by guest's key: the number of their latest join there."""
        self._latest: dict[str, tuple[str, int]] = {}
        """By guest's key: the question that they answered last, and the join that the answer followed."""

    def places(self, worker: str, entries: Sequence[Entry]) -> set[int]:
        """Those of one batch that must not count."""
        joined, overtaken = self._joined.setdefault(worker, {}), set()
        for place, entry in enumerate(entries):
            question, latest_join = self._latest.get(entry.key, ("", 0))
            if isinstance(entry, Join):
                joined[entry.key] = next(self._joins)
            elif question == entry.id and joined.get(entry.key, 0) < latest_join:
                overtaken.add(place)
            else:
                self._latest[entry.key] = entry.id, joined.get(entry.key, 0)
        return overtaken
