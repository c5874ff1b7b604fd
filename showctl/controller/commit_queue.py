"""Hands records to the log's writer, and says when they may be told: once durable, or once the disk is given up on."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.signals import Signal
from showctl.errors import Unusable
from showctl.log.history import History
from showctl.log.rescue import Rescue
from showctl.log.store import create_log
from showctl.log.writer import LogWriter
from showctl.protocol.following import Row

STALL_SECONDS = 0.5
"""The longest that a record waits for the disk before it is told anyway."""
DRAFT_SECONDS = 0.1
"""The least time between two commits that hold only drafts."""


class CommitQueue:
    def __init__(self, rescue: Rescue, history: History, announcer: Announcer, alarms: Alarms) -> None:
        self.history = history
        """Every row that has been given to the writer."""
        self.released: Signal[[int]] = Signal()
        """The records up to this one may be told. It is never emitted from inside `add`."""
        self.commit_began: Signal[[]] = Signal()
        """The writer is waiting for the disk, so work that is done now delays nothing."""
        self._rescue, self._announcer, self._alarms = rescue, announcer, alarms
        self._loop = asyncio.get_running_loop()
        self._writer: LogWriter | None = None
        self._last_submitted = self._last_released = 0
        self._held: list[Row] = []
        """Drafts that wait for others to share their commit."""
        self._draft_pause: asyncio.TimerHandle | None = None
        self._deadlines: deque[tuple[int, asyncio.TimerHandle]] = deque()

    @property
    def writer(self) -> LogWriter:
        assert self._writer, "the log is not open for writing"
        return self._writer

    @property
    def path(self) -> Path:
        """Where the log can be read."""
        return self._writer.path if self._writer else self._rescue.home

    @property
    def unsaved(self) -> list[Row]:
        """The rows that are only in memory, in order."""
        return list(self._writer.waiting) + self._held if self._writer else []

    @property
    def trouble(self) -> str:
        """Why records have been told that are not on the disk. Empty if none has."""
        if self.is_durable(self._last_released):
            return ""
        return self.writer.failure or "the disk is not answering"

    @property
    def usual_commit_seconds(self) -> float:
        """The median of the latest commits, or 0 before the first."""
        return median(list(self.writer.commit_seconds) or [0])

    def is_durable(self, seq: int) -> bool:
        """A replay writes nothing, and all its records came from the disk."""
        return self._writer is None or self._writer.committed >= seq

    def open(self) -> None:
        """Goes on from the log that holds `history`."""
        self._last_submitted = self._last_released = seq = self.history.last
        self._writer = self._open_writer(self.history, seq)

    def close(self) -> None:
        """Waits for the disk, and writes the whole log elsewhere if it will not take the end."""
        if self._writer:
            self.flush()
            self._cancel_deadlines(self._last_submitted)
            writer, self._writer = self._writer, None
            unsaved = writer.close()
            self._raise_alarms(writer)
            if unsaved or writer.path != self._rescue.home:
                self._announcer.warn(self._rescued(None if unsaved else writer.path))

    async def replace(self, history: History) -> Path | None:
        """Sets the log aside for another, and gives its new name. Add nothing meanwhile.

        If the disk refuses, this raises `Unusable` and the old log goes on.
        """
        old, writer = self.history, self.writer
        unsaved = await asyncio.to_thread(writer.close)
        try:
            aside = await asyncio.to_thread(create_log, self._rescue.home, history.rows())
        except Unusable:
            saved = max(1, old.last - len(unsaved))
            self._writer = self._open_writer(old, saved)
            if saved < old.last:
                self._writer.append(*old.rows(saved))
            raise
        if unsaved:
            with suppress(Unusable):
                aside = await asyncio.to_thread(self._rescue.save, old)
        self.history = history
        self.open()
        return aside

    def _rescued(self, copy: Path | None) -> str:
        lack = f"The end of the show is not in {self._rescue.home}"
        try:
            copy = copy or self._rescue.save(self.history)
        except Unusable:
            return f"{lack}, and it could not be saved anywhere else."
        return f"{lack}. Running the show again will bring it back. The whole log is in {copy}"

    def _raise_alarms(self, writer: LogWriter) -> None:
        while writer.alarms:
            self._alarms.add(writer.alarms.popleft(), lasting=True)

    def add(self, rows: Sequence[Row]) -> None:
        """Commits these as soon as the disk allows, after any drafts."""
        self._held += rows
        self.flush()

    def add_draft(self, row: Row) -> None:
        """The first draft after a pause is committed at once, and those that follow it in groups."""
        self._held.append(row)
        if self._draft_pause is None:
            self._commit_drafts()

    def flush(self) -> None:
        if not self._held:
            return
        rows, self._held = self._held, []
        self.history.extend(rows)
        self.writer.append(*rows)
        self._last_submitted = seq = rows[-1][0]
        self._deadlines.append((seq, self._loop.call_later(STALL_SECONDS, self._stop_waiting, seq)))
        if self.trouble:
            self._loop.call_soon(self._review)

    def _commit_drafts(self) -> None:
        self._draft_pause = self._loop.call_later(DRAFT_SECONDS, self._commit_drafts) if self._held else None
        self.flush()

    def _open_writer(self, history: History, seq: int) -> LogWriter:
        on_commit, on_begin = partial(self._on_loop, self._review), partial(self._on_loop, self.commit_began.emit)
        return LogWriter(self._rescue, history, seq, on_commit, on_begin)

    def _on_loop(self, work: Callable[[], object]) -> None:
        # A commit that stalled can outlive the loop.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(work)

    def _review(self) -> None:
        """Once the disk has failed or fallen behind, nothing waits for it until it has caught up."""
        if writer := self._writer:
            self._release(self._last_submitted if writer.failure or self.trouble else writer.committed)
            self._raise_alarms(writer)

    def _stop_waiting(self, seq: int) -> None:
        self._release(self.writer.committed if self.is_durable(seq) else self._last_submitted)

    def _release(self, seq: int) -> None:
        if seq > self._last_released:
            self._last_released = seq
            self._cancel_deadlines(seq)
            self.released.emit(seq)

    def _cancel_deadlines(self, seq: int) -> None:
        while self._deadlines and self._deadlines[0][0] <= seq:
            self._deadlines.popleft()[1].cancel()
