"""Maps a worker's clock to show time, across a link that may be slow, uneven or cut."""

from collections import deque

MAX_ROUND_TRIPS = 30


class ShowTime:
    """Every `now`, `asked_at` and `received` is by the worker's own clock."""

    def __init__(self, show_time: float, received: float) -> None:
        """Until the first round trip, it takes the message that said `show_time` to have had no delay."""
        self.round_trip: float | None = None
        self._began, self._offset = received, show_time - received
        self._bounds: deque[tuple[float, float]] = deque(maxlen=MAX_ROUND_TRIPS)

    def at(self, now: float) -> float:
        return now + self._offset

    def sample(self, asked_at: float, show_time: float, received: float) -> None:
        """Adds a round trip. The quickest of each direction sets the map, so a slow one does no harm."""
        if not self._began <= asked_at <= received:
            return
        self.round_trip, newest = received - asked_at, (show_time - received, show_time - asked_at)
        self._bounds.append(newest)
        low, high = max(low for low, _ in self._bounds), min(high for _, high in self._bounds)
        if low > high:
            # No one offset fits them all, so show time has jumped.
            self._bounds = deque([newest], maxlen=MAX_ROUND_TRIPS)
            low, high = newest
        self._offset = (low + high) / 2
