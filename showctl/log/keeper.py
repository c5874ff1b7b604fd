"""Keeps a running show's log on the disk, though its file is deleted, replaced, overwritten or moved.

SQLite goes on committing to a file that has lost its name, so the open files are compared with their paths around
every write.
"""

import os
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from showctl.errors import Unusable
from showctl.log.history import History
from showctl.log.reader import LogReader, Unreadable
from showctl.log.rescue import Rescue
from showctl.log.store import Store, create_log, set_aside
from showctl.protocol.following import Row

MAX_REWRITES = 5
"""A program that has taken the file this often will do so again, so the log then stays in the rescue folder."""
CHECKS_BEFORE_RETURN = 4
"""A folder that has just come back may still be being filled."""
AUTO_CHECKPOINT_BYTES = 1000 * 4096
"""Until its WAL is this large, SQLite changes the log's own file only when it is asked to."""
T = TypeVar("T")


class FileState(NamedTuple):
    identity: tuple[int, int]
    size: int
    modified: int


def _file_state(path: str) -> FileState | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (a `Path` costs more than the call, on the way to every cue)
    except OSError:
        return None
    return FileState((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)


class LogKeeper:
    """It has no thread and no clock. A method that cannot write raises `sqlite3.Error`, `OSError` or `Unusable`."""

    def __init__(self, rescue: Rescue, history: History, committed: int) -> None:
        """The log at `rescue.home` should have `history` as far as `committed`."""
        self.path = self._home = rescue.home
        """Where the log is being written."""
        self.alarms: deque[str] = deque()
        """What has happened to the file, for the owner to take."""
        self._rescue, self._history, self._written = rescue, history, committed
        self._store: Store | None = None
        self._names = ("", "")
        self._states: list[FileState | None] = []
        """Those of the file and its WAL, after the last write."""
        self._loss = ""
        """What happened to the file, until the log has been written again."""
        self._rewrites = self._checks_with_folder = 0

    @property
    def committed(self) -> int:
        """The last row that is on the disk."""
        return 0 if self._loss else self._written

    def append(self, rows: Sequence[Row], on_begin: Callable[[], object] = lambda: None) -> None:
        """Commits these rows of the history. `on_begin` is called when only the commit itself is left to do."""
        store = self._checked_store()
        on_begin()
        store.append(rows)
        self._written = rows[-1][0]
        self._check_after_writing()

    def use(self, job: Callable[[Store], T]) -> T:
        """Makes a write that is not a row's."""
        store = self._checked_store()
        try:
            return job(store)
        finally:
            self._check_after_writing(is_checkpoint=job is Store.checkpoint)

    def check(self) -> None:
        """Call it a few times a second. It also brings a rescued log home, once its folder is back."""
        self._checked_store()
        if self.path != self._home and self._rewrites < MAX_REWRITES:
            self._checks_with_folder = self._checks_with_folder + 1 if os.access(self._home.parent, os.W_OK) else 0
            if self._checks_with_folder >= CHECKS_BEFORE_RETURN:
                self._return_home()

    def close(self) -> None:
        with suppress(sqlite3.Error, OSError, Unusable):
            self._checked_store()
            if self.path != self._home:
                self._return_home()
        store, self._store = self._store, None
        if store and self._loss:
            store.abandon()
        elif store:
            store.close_run()
            with suppress(Unreadable):
                if not self._file_has_history():
                    self._loss = "was changed by another program"
                elif self._rewrites and self.path == self._home:
                    self._rescue.discard_copies_within(self._history)

    def _checked_store(self) -> Store:
        self._loss = self._loss or self._find_loss()
        if self._loss:
            self._write_again()
        return self._store or self._open()

    def _open(self) -> Store:
        """SQLite opens whatever is at the path by now, and makes an empty log if nothing is."""
        found = _file_state(str(self.path))
        store = Store(self.path)
        try:
            store.open_run()
        except sqlite3.Error:
            store.abandon()
            raise
        # SQLite puts the WAL beside the file that a link leads to.
        self._store, self._names = store, (str(self.path), f"{self.path.resolve()}-wal")
        self._states = file, wal = list(map(_file_state, self._names))
        self._loss = "was deleted or replaced as it was being opened"
        is_in_place = found and file and found.identity == file.identity and (wal or not store.uses_wal())
        if not (is_in_place and store.has(self._history.mark(self._written))):
            raise OSError(f"it {self._loss}")
        self._loss = ""
        return store

    def _find_loss(self) -> str:
        if self._store is None:
            if _file_state(str(self.path)) is None:
                return self._how_it_went()
            return "" if self._file_has_history() else "was replaced by another file"
        states = list(map(_file_state, self._names))
        if states == self._states:
            return ""
        if loss := self._lost_file(states):
            return loss
        # A backup program, or a network drive, can change a file's time and nothing else.
        if not self._file_has_history():
            return "was overwritten by another program"
        self._states = states
        return ""

    def _check_after_writing(self, *, is_checkpoint: bool = False) -> None:
        states = file, wal = list(map(_file_state, self._names))
        self._loss, before = self._lost_file(states), self._states
        has_shrunk = any(now and then and now.size < then.size for now, then in zip(states, before, strict=True))
        wrote_only_wal = not is_checkpoint and wal is not None and wal.size < AUTO_CHECKPOINT_BYTES
        if self._loss or has_shrunk or (wrote_only_wal and file != before[0]):
            self._checked_store()
        else:
            self._states = states

    def _lost_file(self, states: Sequence[FileState | None]) -> str:
        (file, wal), (open_file, open_wal) = states, self._states
        if file is None:
            return self._how_it_went()
        if open_file is None or file.identity != open_file.identity:
            return "was replaced by another file"
        if open_wal and (wal is None or wal.identity != open_wal.identity):
            return "lost its -wal file"
        return ""

    def _how_it_went(self) -> str:
        return "was deleted or moved" if os.access(self.path.parent, os.F_OK) else "has lost its folder"

    def _file_has_history(self) -> bool:
        """A commit that was reported as failed may have left more rows than were counted."""
        try:
            found = History(LogReader(self.path).rows())
        except Unreadable:
            # Until the file has been opened, a full disk says nothing against it.
            if self._store is None:
                raise
            return False
        except (Unusable, OSError):
            return False
        return found.last >= self._written and self._history.extends(found)

    def _write_again(self) -> None:
        happened = f"The log {self.path.name} {self._loss}."
        with suppress(Unusable):
            if self.path == self._home and self._rewrites < MAX_REWRITES:
                outcome = self._write_home()
                self.alarms.append(f"{happened} Nothing is lost: it has been saved again.{outcome}")
                return
        copy = self._rescue.save(self._history, self._written)
        self._let_go()
        self.path, self._loss = copy, ""
        self.alarms.append(f"{happened} Nothing is lost: play on. It is now being saved in {copy}")

    def _return_home(self) -> None:
        self._checks_with_folder = 0
        with suppress(Unusable):
            outcome = self._write_home()
            self.alarms.append(f"The log is being saved in {self._home} again.{outcome}")

    def _write_home(self) -> str:
        """Gives a sentence about the file that was there, if one was."""
        asides: list[Path | None] = []
        rows = self._history.rows(last=self._written)
        asides.append(create_log(self._home, rows, lambda: self._make_way(asides), left_open=True))
        self.path, self._loss = self._home, ""
        self._rewrites += 1
        self._rescue.note_home(self._history)
        return "".join(f" The file that was there is now {aside.name}." for aside in asides if aside)

    def _make_way(self, asides: list[Path | None]) -> None:
        """Closes the old file once it has been renamed, since SQLite would otherwise copy the WAL into it."""
        if self._store and self.path == self._home:
            # Windows cannot rename a file that is open, and `create_log` then does it.
            with suppress(OSError):
                wal, open_wal = _file_state(self._names[1]), self._states[1]
                if wal and open_wal and wal.identity == open_wal.identity:
                    # Beside a stranger it would be read as part of that file. The new log has all its rows.
                    Path(self._names[1]).unlink()
                asides.append(set_aside(self._home))
        self._let_go()

    def _let_go(self) -> None:
        store, self._store = self._store, None
        if store:
            store.abandon()
