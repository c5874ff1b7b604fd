"""A laptop's disk: real SQLite files, whose writes can be slow, fail, or be the moment of a crash."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from showctl.log.store import COMPANIONS
from simulation.luck import Luck
from simulation.threads import VirtualThread, sleep
from simulation.timeline import Host, Killed, Process

COMMIT_SECONDS = 0.002
REWRITE_SECONDS = 0.3
WRITES = ("INSERT", "REPLACE", "DELETE")


class Outline(msgspec.Struct):
    seq: int
    epoch: int
    time: float
    ids: tuple[str, ...] = ()


class Disk:
    def __init__(self, host: Host, luck: Luck) -> None:
        self.log = host.folder / "show" / "show.showlog"
        self.log.parent.mkdir(parents=True)
        self.full: Path | None = None
        """The folder in which nothing can be written: the show's, or all of the user's."""
        self.slow = False
        self.last_trouble = float("-inf")
        """When a write last failed or ended late."""
        self.records: set[tuple[int, int, float]] = set()
        self.ids: set[str] = set()
        """Every record that it has ever committed, and their commands."""
        self._host, self._luck = host, luck
        self._stalled = 0
        self._swapped_at = float("-inf")

    @property
    def is_only_in_memory(self) -> bool:
        """The log has just been taken away. A crash before it can be written again would destroy it, by no fault."""
        return self._host.timeline.now - self._swapped_at < REWRITE_SECONDS

    def has_had_trouble(self, seconds: float) -> bool:
        return bool(self._stalled) or self._host.timeline.now - self.last_trouble <= seconds

    def seconds(self) -> float:
        """How long the next write takes."""
        return self._luck.chance.uniform(0.1, 1.5) if self.slow else COMMIT_SECONDS

    def require_room(self, path: Path, error: Exception) -> None:
        if not Process.current.alive:
            raise Killed
        if self.full and path.is_relative_to(self.full):
            self._luck.counts["writes refused by a full disk"] += 1
            self.last_trouble = self._host.timeline.now
            raise error

    def sync(self, descriptor: int) -> None:
        """Stands in for `os.fsync`, by which the user's private files are saved."""
        self.require_room(self._host.folder / "state", OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))

    def connect(self, path: Path | str, **options: Any) -> sqlite3.Connection:
        if not Path(path).exists():
            self.require_room(Path(path), sqlite3.OperationalError("database or disk is full"))
        database = sqlite3.connect(path, factory=Database, **options)
        database.disk, database.path = self, Path(path)
        Process.current.on_death.append(database.abandon)
        return database

    def commit(self, path: Path, values: list[Any], write: Callable[[], sqlite3.Cursor]) -> sqlite3.Cursor:
        """`values` are those of whole records, one after another."""
        if VirtualThread.current:
            self._wait_for_commit()
        self.require_room(path, sqlite3.OperationalError("database or disk is full"))
        cursor = write()
        for body in values[2::4]:
            record = msgspec.json.decode(body, type=Outline)
            self.ids.update(record.ids)
            self.records.add((record.epoch, record.seq, record.time))
        if VirtualThread.current:
            self._crash_by_chance("crashes after a commit")
        return cursor

    def delete_log(self) -> None:
        self._swapped_at = self._host.timeline.now
        for suffix in ("", *COMPANIONS)[: self._luck.chance.choice((1, 3))]:
            Path(f"{self.log}{suffix}").unlink(missing_ok=True)

    def replace_log(self) -> None:
        """Puts a copy in its place, as a sync tool does. The copy lacks whatever is still in the WAL."""
        self._swapped_at = self._host.timeline.now
        copy = self.log.with_suffix(".copy")
        shutil.copyfile(self.log, copy)
        copy.replace(self.log)

    def _wait_for_commit(self) -> None:
        seconds = self.seconds()
        is_late = seconds > COMMIT_SECONDS
        self._luck.counts["slow commits"] += is_late
        self._stalled += is_late
        try:
            sleep(seconds)
        finally:
            self._stalled -= is_late
        self._crash_by_chance("crashes before a commit")
        failed = not self.is_only_in_memory and self._luck.strikes(0.004, "failed commits")
        if is_late or failed:
            self.last_trouble = self._host.timeline.now
        if failed:
            raise sqlite3.OperationalError("disk I/O error")

    def _crash_by_chance(self, moment: str) -> None:
        if not self.is_only_in_memory and self._luck.strikes(0.002, moment):
            Process.current.kill()
            raise Killed


class Database(sqlite3.Connection):
    disk: Disk
    path: Path
    _closed = False

    def executescript(self, script: str) -> sqlite3.Cursor:
        # No power is really lost, so a real sync would only cost time.
        return super().executescript("PRAGMA synchronous = OFF;" + script.replace("= FULL", "= OFF"))

    def execute(self, statement: str, values: Any = ()) -> sqlite3.Cursor:
        return self._write(statement, values, lambda: sqlite3.Connection.execute(self, statement, values))

    def executemany(self, statement: str, rows: Iterable[Any]) -> sqlite3.Cursor:
        rows = list(rows)
        values = [value for row in rows for value in row]
        return self._write(statement, values, lambda: sqlite3.Connection.executemany(self, statement, rows))

    def close(self) -> None:
        if Process.current.alive:
            self._closed = True
            super().close()

    def abandon(self) -> None:
        """Leaves the files as a killed process does. SQLite does not tidy up a file that has lost its name."""
        if not self._closed:
            hidden = self.path.with_suffix(".hidden")
            with suppress(FileNotFoundError):
                self.path.rename(hidden)
            super().close()
            with suppress(FileNotFoundError):
                hidden.rename(self.path)

    def _write(self, statement: str, values: list[Any], write: Callable[[], sqlite3.Cursor]) -> sqlite3.Cursor:
        if not Process.current.alive:
            raise Killed
        if values and "INTO records" in statement:
            return self.disk.commit(self.path, values, write)
        if statement.startswith(WRITES):
            self.disk.require_room(self.path, sqlite3.OperationalError("database or disk is full"))
        return write()
