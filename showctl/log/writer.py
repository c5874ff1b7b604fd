"""Commits records on a thread of its own, so that a stalled or full disk cannot stop the show."""

import sqlite3
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import perf_counter

from showctl.log.store import Store
from showctl.protocol.following import Row

STALL_SECONDS = 0.5
RETRY_SECONDS = 0.5
IDLE_SECONDS = 1.0
CLOSING_SECONDS = 5.0


class LogWriter:
    def __init__(self, path: Path, seq: int) -> None:
        self.path = path
        self._store: Store | None = None
        # A show that restarts on a full disk goes on too, and each commit tries again.
        with suppress(sqlite3.Error):
            self._open()
        self.committed = seq
        """The last record that is on the disk."""
        self.commit_seconds: deque[float] = deque(maxlen=50)
        self.waiting: deque[Row] = deque()
        self._failure = ""
        self._pulse: float | None = None
        self._work: SimpleQueue[bool] = SimpleQueue()
        self._done: SimpleQueue[None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    @property
    def trouble(self) -> str:
        return (self._failure or "the disk is not answering") if self.waiting else ""

    def append(self, *rows: Row) -> None:
        """Returns once the rows are on the disk, or it is clear that they will have to wait."""
        behind = bool(self.waiting)
        while not self._done.empty():
            self._done.get()
        self.waiting.extend(rows)
        self._work.put(True)
        with suppress(Empty):
            while not behind and self.waiting:
                self._done.get(timeout=STALL_SECONDS)
                behind = bool(self._failure)

    def pulse(self, time: float) -> None:
        """Lets a running timer come back from a crash with about the time that it had left."""
        self._pulse = time
        self._work.put(True)

    def close(self) -> list[Row]:
        """Gives the rows that could not be written."""
        self._work.put(False)
        self._thread.join(CLOSING_SECONDS)
        return list(self.waiting)

    def _run(self) -> None:
        running, tidy = True, True
        while running:
            try:
                running = self._work.get(timeout=RETRY_SECONDS if self.waiting else None if tidy else IDLE_SECONDS)
                tidy = False
            except Empty:
                tidy = not self.waiting
            self._commit()
            with suppress(sqlite3.Error):
                if self._pulse is not None:
                    time, self._pulse = self._pulse, None
                    self._open().pulse(time)
                if tidy:
                    self._open().checkpoint()
        if self._store:
            self._store.close()

    def _open(self) -> Store:
        self._store = self._store or Store(self.path)
        return self._store

    def _commit(self) -> None:
        if not (rows := list(self.waiting)):
            return
        began = perf_counter()
        try:
            self._open().append(rows)
        except sqlite3.Error as error:
            self._failure = str(error)
        else:
            self.commit_seconds.append(perf_counter() - began)
            self.committed, self._failure = rows[-1][0], ""
            for _ in rows:
                self.waiting.popleft()
        self._done.put(None)
