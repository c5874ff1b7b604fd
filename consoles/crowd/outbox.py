"""Sends joins and answers to the controller in numbered batches, and again until its log has them."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import monotonic

from consoles.crowd.upstream import Upstream
from showctl.protocol import codec
from showctl.protocol.base import MAX_MESSAGE_BYTES
from showctl.protocol.crowd_wire import MAX_BATCH_ENTRIES, Batch, Entry, Join, Receipt

BATCH_SECONDS = 0.15
"""The least time between two batches that are not full."""
RESEND_SECONDS = 1.0
MAX_BATCH_BYTES = MAX_MESSAGE_BYTES - 1024
MAX_BATCHES_IN_FLIGHT = 8
"""Bounds the work that waits in the controller, whatever the phones send."""
MAX_WAITING_ENTRIES = 100_000
MAX_IN_FLIGHT_FOR_LOOK_UPS = MAX_BATCHES_IN_FLIGHT // 2


@dataclass
class UnsavedBatch:
    number: int
    entries: tuple[Entry, ...]
    sent_at: float = 0
    receipt: Receipt | None = None


class Outbox:
    """`on_receipt` hears that the controller has taken a batch, and `on_saved` that it reached the disk later."""

    def __init__(
        self,
        worker: str,
        upstream: Upstream,
        on_receipt: Callable[[tuple[Entry, ...], Receipt], None],
        on_saved: Callable[[tuple[Entry, ...], Receipt], None],
    ) -> None:
        self._worker, self._upstream, self._on_receipt, self._on_saved = worker, upstream, on_receipt, on_saved
        self._waiting: deque[Entry] = deque()
        self._look_ups: deque[Entry] = deque()
        self._unsent: deque[UnsavedBatch] = deque()
        """Those that were not saved when the connection broke."""
        self._in_flight: deque[UnsavedBatch] = deque()
        self._received: deque[UnsavedBatch] = deque()
        """Those that the controller has only in memory."""
        self._last_number = 0
        self._run = ""
        self._is_open = False
        self._pause: asyncio.TimerHandle | None = None

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= MAX_WAITING_ENTRIES

    def add(self, entry: Entry) -> None:
        """The first entry after a pause goes at once, and those that follow it in groups."""
        self._waiting.append(entry)
        if self._pause is None:
            self._send_and_pause()
        elif len(self._waiting) == MAX_BATCH_ENTRIES:
            self.flush()

    def look_up(self, keys: Iterable[str]) -> None:
        """Asks after guests who have joined, in place of any earlier asking. It never holds up an answer."""
        self._look_ups = deque(map(Join, keys))
        self.flush()

    def open(self, run: str) -> None:
        """Begins to send. After a break, all that is not known to be on a disk is sent again."""
        if run != self._run or not self._is_open:
            self._run, self._unsent = run, deque((*self._received, *self._in_flight, *self._unsent))
            self._received, self._in_flight = deque(), deque()
        self._is_open = True
        self.flush()

    def close(self) -> None:
        self._is_open = False

    def discard(self) -> None:
        """Closes it for good, and drops all that it holds."""
        self.close()
        for queue in (self._waiting, self._look_ups, self._unsent, self._in_flight, self._received):
            queue.clear()

    def flush(self, min_entries: int = 1) -> None:
        while self._is_open and len(self._in_flight) < MAX_BATCHES_IN_FLIGHT:
            if self._unsent:
                self._in_flight.append(self._unsent.popleft())
            elif len(self._waiting) >= min_entries:
                self._in_flight.append(self._new_batch(self._waiting))
            elif self._look_ups and not self._waiting and len(self._in_flight) < MAX_IN_FLIGHT_FOR_LOOK_UPS:
                self._in_flight.append(self._new_batch(self._look_ups))
            else:
                return
            self._post(self._in_flight[-1])

    def resend(self) -> None:
        """Call it a few times a second. The receipt for a repeated batch also says how far the disk has come."""
        for batches in (list(self._in_flight), [self._received[0]] if self._received else []):
            if self._is_open and batches and monotonic() - batches[0].sent_at > RESEND_SECONDS:
                for batch in batches:
                    self._post(batch)

    def take(self, receipt: Receipt) -> None:
        """Receipts are taken in order, so that a phone hears last of the answer that counts."""
        if (receipt.run, receipt.worker) != (self._run, self._worker):
            return
        while self._received and self._received[0].number <= receipt.saved_through:
            saved = self._received.popleft()
            assert saved.receipt
            self._on_saved(saved.entries, saved.receipt)
        if self._in_flight and self._in_flight[0].number == receipt.number:
            batch = self._in_flight.popleft()
            if receipt.saved_through < batch.number:
                batch.receipt = receipt
                self._received.append(batch)
            self._on_receipt(batch.entries, receipt)
            self.flush(MAX_BATCH_ENTRIES)

    def _send_and_pause(self) -> None:
        self._pause = None
        if self._waiting:
            self._pause = asyncio.get_running_loop().call_later(BATCH_SECONDS, self._send_and_pause)
            self.flush()

    def _new_batch(self, waiting: deque[Entry]) -> UnsavedBatch:
        entries: list[Entry] = []
        size = 0
        while waiting and len(entries) < MAX_BATCH_ENTRIES:
            if (size := size + len(codec.encode(waiting[0]))) > MAX_BATCH_BYTES:
                break
            entries.append(waiting.popleft())
        self._last_number += 1
        return UnsavedBatch(self._last_number, tuple(entries))

    def _post(self, batch: UnsavedBatch) -> None:
        batch.sent_at = monotonic()
        oldest = (self._received or self._in_flight)[0].number
        self._upstream.post(Batch(self._worker, batch.number, oldest, batch.entries))
