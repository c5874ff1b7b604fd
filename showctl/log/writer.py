"""Commits records on a thread of its own, so that a stalled or full disk cannot stop the show."""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import Empty, SimpleQueue
from time import perf_counter

from showctl.diagnostics.logs import diagnostics
from showctl.errors import Unusable
from showctl.log.history import History
from showctl.log.keeper import LogKeeper
from showctl.log.rescue import Rescue
from showctl.log.store import Store
from showctl.protocol.following import Row

CHECK_SECONDS = 0.25
"""How often the file is compared with its path while nothing is written."""
RETRY_SECONDS = 0.5
IDLE_SECONDS = 1.0
CLOSING_SECONDS = 5.0

DISK_ERRORS = (sqlite3.Error, OSError, Unusable)
IdleJob = Callable[[Store], object]


class LogWriter:
    """Only `close` waits for the disk. Rows that come during one commit go together in the next."""

    def __init__(
        self,
        rescue: Rescue,
        history: History,
        seq: int,
        on_commit: Callable[[], object] = lambda: None,
        on_begin: Callable[[], object] = lambda: None,
    ) -> None:
        """The log at `rescue.home` has `history` up to `seq`. Add a row to `history` before appending it.

        `on_commit` is called on the writer's thread after each commit, each that fails, and each of `alarms`.
        `on_begin` is called there just before a commit, during which the thread does not need the interpreter.
        """
        self._history, self._keeper = history, LogKeeper(rescue, history, seq)
        self.alarms = self._keeper.alarms
        """What has happened to the file, for the owner to take."""
        self.committed = seq
        """The last record that is on the disk. It is 0 while the file is lost, and cannot be written again."""
        self.waiting: deque[Row] = deque()
        self.failure = ""
        """Why the last commit failed, if it did."""
        self.commit_seconds: deque[float] = deque(maxlen=50)
        self._on_commit, self._on_begin = on_commit, on_begin
        self._pulse: float | None = None
        self._idle_jobs: deque[tuple[IdleJob, Future[object]]] = deque()
        self._wake: SimpleQueue[bool] = SimpleQueue()
        """False ends the thread."""
        self._thread = threading.Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    @property
    def path(self) -> Path:
        """Where the log is being written, which may be the rescue folder."""
        return self._keeper.path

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
        return list(self._history.rows(self.committed))

    def _run(self) -> None:
        running, last_wanted, rested = True, perf_counter(), True
        self._attempt(self._keeper.check)
        while running:
            try:
                running = self._wake.get(timeout=RETRY_SECONDS if self.failure else CHECK_SECONDS)
                last_wanted, rested = perf_counter(), False
            except Empty:
                if not self.waiting:
                    self._attempt(self._keeper.check)
            self._commit()
            self._save_pulse()
            if not (rested or self.waiting or self.failure) and perf_counter() - last_wanted >= IDLE_SECONDS:
                rested = True
                self._do_idle_work()
            while self._wake.empty() and self._history.compress_block():
                pass
        for _, outcome in list(self._idle_jobs):
            outcome.cancel()
        self._attempt(self._keeper.close)

    def _attempt(self, work: Callable[[], object]) -> None:
        """Runs `work`, and tells the owner of whatever it changed. No exception may end the thread."""
        before = self.failure, self.committed
        try:
            work()
        except Exception as error:
            if not (isinstance(error, DISK_ERRORS) or self.failure):
                diagnostics.exception("The log's writer failed")
            self.failure = str(error) or type(error).__name__
        else:
            self.failure = ""
        self.committed = self._keeper.committed
        while self.waiting and self.waiting[0][0] <= self.committed:
            self.waiting.popleft()
        if self.failure or self.alarms or (self.failure, self.committed) != before:
            self._on_commit()

    def _commit(self) -> None:
        def commit() -> None:
            began = perf_counter()
            self._keeper.append(rows, self._on_begin)
            self.commit_seconds.append(perf_counter() - began)

        if rows := list(self.waiting):
            self._attempt(commit)

    def _save_pulse(self) -> None:
        if self._pulse is not None and not self.waiting:
            time, self._pulse = self._pulse, None
            self._attempt(lambda: self._keeper.use(lambda store: store.pulse(time)))

    def _do_idle_work(self) -> None:
        """Stops as soon as anything else is wanted."""
        while self._idle_jobs and self._wake.empty():
            job, outcome = self._idle_jobs.popleft()
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(self._keeper.use(job))
                except Exception as error:
                    outcome.set_exception(error)
        if self._wake.empty():
            self._attempt(lambda: self._keeper.use(Store.checkpoint))
