"""Commits records on a thread of its own, so that a stalled or full disk cannot stop the show."""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import perf_counter

from showctl.log.store import Store
from showctl.protocol.following import Row

RETRY_SECONDS = 0.5
IDLE_SECONDS = 1.0
CLOSING_SECONDS = 5.0

IdleJob = Callable[[Store], object]


class LogWriter:
    """Only `close` waits for the disk. Rows that come during one commit go together in the next."""

    def __init__(self, path: Path, seq: int, on_commit: Callable[[], object] = lambda: None) -> None:
        """`on_commit` is called on the writer's thread after each commit, and after each that fails."""
        self.path = path
        self.committed = seq
        """The last record that is on the disk."""
        self.waiting: deque[Row] = deque()
        self.failure = ""
        """Why the last commit failed, if it did."""
        self.commit_seconds: deque[float] = deque(maxlen=50)
        self._on_commit = on_commit
        self._store: Store | None = None
        # A show that restarts on a full disk goes on too, and each commit tries again.
        with suppress(sqlite3.Error):
            self._open()
        self._pulse: float | None = None
        self._idle_jobs: deque[tuple[IdleJob, Future[object]]] = deque()
        self._wake: SimpleQueue[bool] = SimpleQueue()
        """False ends the thread."""
        self._thread = threading.Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    def append(self, *rows: Row) -> None:
        self.waiting.extend(rows)
        self._wake.put(True)

    def pulse(self, time: float) -> None:
        """Saves the show time, so that a running timer comes back from a crash with about the time that it had left."""
        self._pulse = time
        self._wake.put(True)

    def when_idle(self, job: IdleJob) -> Future[object]:
        """Runs `job` on the writer's thread, once every row is saved and nothing has been written for a second.

        A record that comes meanwhile waits for it, so keep it short. Closing cancels a job that has not begun.
        """
        outcome: Future[object] = Future()
        self._idle_jobs.append((job, outcome))
        self._wake.put(True)
        return outcome

    def close(self) -> list[Row]:
        """Gives the rows that could not be written."""
        self._wake.put(False)
        self._thread.join(CLOSING_SECONDS)
        return list(self.waiting)

    def _run(self) -> None:
        running, rested = True, True
        while running:
            try:
                running = self._wake.get(timeout=RETRY_SECONDS if self.waiting else None if rested else IDLE_SECONDS)
                rested = False
            except Empty:
                rested = not self.waiting
            self._commit()
            self._save_pulse()
            if rested:
                self._do_idle_work()
        for _, outcome in list(self._idle_jobs):
            outcome.cancel()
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
            self.failure = str(error)
        else:
            self.commit_seconds.append(perf_counter() - began)
            self.failure, self.committed = "", rows[-1][0]
            for _ in rows:
                self.waiting.popleft()
        self._on_commit()

    def _save_pulse(self) -> None:
        if self._pulse is not None and not self.waiting:
            time, self._pulse = self._pulse, None
            with suppress(sqlite3.Error):
                self._open().pulse(time)

    def _do_idle_work(self) -> None:
        """Stops as soon as anything else is wanted."""
        while self._idle_jobs and self._wake.empty():
            job, outcome = self._idle_jobs.popleft()
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job(self._open()))
                except Exception as error:
                    outcome.set_exception(error)
        if self._wake.empty():
            with suppress(sqlite3.Error):
                self._open().checkpoint()
