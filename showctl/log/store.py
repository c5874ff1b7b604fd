"""The SQLite file, and the lock that keeps it to one writer."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from filelock import FileLock, Timeout

from showctl.errors import Unusable
from showctl.files import once_free, remove_file, sync_folder
from showctl.log.rows import SCHEMA, checksum
from showctl.log.snapshots import Snapshot
from showctl.protocol.following import Mark, Row

LOCK_WAIT_SECONDS = 2
"""Long enough for a controller whose parent was killed to let go."""
INSERT, PLACES = "INSERT OR IGNORE INTO records VALUES ", "(?, ?, ?, ?)"
MAX_ROWS_PER_STATEMENT = 100
COMPANIONS = ("-wal", "-shm")


def lock_log(path: Path) -> FileLock:
    """Keeps a second controller out of a log, which WAL alone would not."""
    lock = _lock_of(path)
    try:
        lock.acquire(timeout=LOCK_WAIT_SECONDS)
    except Timeout:
        raise Unusable(
            f"{path}: another controller is running this log. Stop it, or name another with --log."
        ) from None
    except OSError as error:
        remedy = (
            "To go on with this show, copy its whole folder, with any -wal file, to a disk that can be written to, "
            "and run it there. 'showctl replay' and 'showctl report' can read it where it is."
            if path.exists()
            else "Name another with --log."
        )
        raise Unusable(f"{path}: a log cannot be kept here ({error.strerror}). {remedy}") from None
    return lock


def is_running(path: Path) -> bool:
    """Whether a controller has the log now."""
    try:
        with _lock_of(path).acquire(timeout=0):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.resolve().with_name(f".{path.resolve().name}.lock"), thread_local=False)


def dated_name(path: Path) -> Path:
    """A free name beside `path`, with the date and time."""
    stamp = datetime.now().strftime("%Y-%m-%d-%H%M%S")
    names = (path.with_stem(f"{path.stem}-{stamp}" + (f"-{number}" if number > 1 else "")) for number in count(1))
    return next(name for name in names if not name.exists())


def set_aside(path: Path) -> Path:
    """Renames a log with its WAL, byte for byte as they are."""
    aside = dated_name(path)
    _rename(path, aside)
    return aside


def _rename(path: Path, target: Path) -> None:
    once_free(path.rename, target)
    for suffix in COMPANIONS:
        with suppress(FileNotFoundError):
            once_free(Path(f"{path}{suffix}").rename, f"{target}{suffix}")


def create_log(
    path: Path, rows: Iterable[Row], when_written: Callable[[], object] = lambda: None, *, left_open: bool = False
) -> Path | None:
    """Writes a log, whole or not at all. One that was there is then set aside, and its new name is given.

    `when_written` is called between the two. `left_open` marks it as a show that has not been closed.
    """
    draft = path.with_name(f"{path.name}-new")
    try:
        remove_log(draft)
        with closing(Store(draft)) as store:
            store.append(rows)
            if left_open:
                store.open_run()
        if Path(f"{draft}-wal").exists():
            raise OSError("the disk did not take all of it")
        when_written()
        aside = set_aside(path) if path.exists() else None
        _remove(path, *COMPANIONS)
        once_free(draft.replace, path)
        sync_folder(path.parent)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            remove_log(draft)
        raise Unusable(f"{path}: the log cannot be written ({error}). Name another with --log.") from None
    return aside


def withdraw_log(path: Path, aside: Path | None) -> None:
    """Undoes `create_log`."""
    remove_log(path)
    if aside:
        _rename(aside, path)


def remove_log(path: Path) -> None:
    _remove(path, "", *COMPANIONS)


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        remove_file(Path(f"{path}{suffix}"))


class Store:
    def __init__(self, path: Path) -> None:
        self.database = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
        self.database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {SCHEMA}")
        # On macOS a plain fsync leaves the data in the drive's cache.
        self.database.execute("PRAGMA fullfsync = ON")

    def append(self, rows: Iterable[Row]) -> None:
        """Commits the rows together. One may be given again, after a commit whose outcome was not known."""
        values = [(seq, version, body, checksum(body.encode())) for seq, version, body in rows]
        if 0 < len(values) <= MAX_ROWS_PER_STATEMENT:
            # One statement is one call into SQLite, so a busy loop cannot hold up the commit halfway.
            self.database.execute(INSERT + ", ".join([PLACES] * len(values)), list(chain(*values)))
            return
        with self.database:
            self.database.execute("BEGIN")
            self.database.executemany(INSERT + PLACES, values)

    def has(self, mark: Mark) -> bool:
        found = self.database.execute("SELECT checksum FROM records WHERE seq = ?", (mark.seq,)).fetchall()
        return found == [(mark.checksum,)]

    def pulse(self, time: float) -> None:
        self.database.execute("REPLACE INTO pulse VALUES (1, ?)", (time,))

    def uses_wal(self) -> bool:
        """Some file systems cannot have one."""
        return bool(self.database.execute("PRAGMA journal_mode").fetchone()[0] == "wal")

    def last_snapshot(self) -> int:
        return int(self.database.execute("SELECT coalesce(max(seq), 0) FROM snapshots").fetchone()[0])

    def replace_snapshots(self, after: int, snapshots: Sequence[Snapshot]) -> None:
        with self.database:
            self.database.execute("DELETE FROM snapshots WHERE seq > ?", (after,))
            self.database.executemany(
                "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", ((*each, checksum(each.body)) for each in snapshots)
            )

    def checkpoint(self) -> None:
        self.database.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def open_run(self) -> None:
        """Marks the log as one that a controller has open. A crash leaves the mark."""
        self.database.execute("REPLACE INTO running VALUES (1)")

    def close_run(self) -> None:
        with suppress(sqlite3.Error):
            self.database.execute("PRAGMA busy_timeout = 500")
            self.database.execute("DELETE FROM running")
        self.close()

    def abandon(self) -> None:
        """Closes a file that may no longer be at its path. SQLite then leaves alone whatever is."""
        self.database.close()

    def close(self) -> None:
        """Leaves one file that can be copied. If a reader or the disk prevents that, the WAL stays beside it."""
        with suppress(sqlite3.Error):
            self.database.execute("PRAGMA busy_timeout = 500")
            self.database.execute("PRAGMA journal_mode = DELETE")
        self.database.close()
