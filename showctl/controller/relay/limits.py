"""How much a relay may ask of the controller. What is over a limit is dropped, and an honest worker sends it again."""

from msgspec import structs

from showctl.protocol.crowd_wire import Batch, Entry, Join
from showctl.protocol.relay_wire import FORGET_SECONDS
from showctl.rate_limits import TokenBucket

STATES_PER_SECOND = 1
FILES_PER_SECOND = 10
BATCH_COST = 5
"""In entries, whatever it holds."""
SPARE_ENTRIES_PER_SECOND = 1000
ENTRIES_PER_GUEST_PER_SECOND = 0.5
BURST_SECONDS = 8


class RelayLimits:
    def __init__(self, max_guests: int) -> None:
        self.states = TokenBucket(STATES_PER_SECOND, burst=1)
        self.files = TokenBucket(FILES_PER_SECOND)
        per_second = SPARE_ENTRIES_PER_SECOND + ENTRIES_PER_GUEST_PER_SECOND * max_guests
        self._entries = TokenBucket(per_second, per_second * BURST_SECONDS)

    def admits(self, batch: Batch) -> bool:
        return self._entries.admits(BATCH_COST + len(batch.entries))


def with_possible_stamps(batch: Batch, now: float) -> Batch:
    """A stamp from before the show, or from longer ago than a relay keeps anything, becomes the time of arrival."""
    earliest = max(0, now - 2 * FORGET_SECONDS)

    def checked(entry: Entry) -> Entry:
        return entry if isinstance(entry, Join) or entry.stamp > earliest else structs.replace(entry, stamp=now)

    return structs.replace(batch, entries=tuple(map(checked, batch.entries)))
