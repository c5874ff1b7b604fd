"""Reads a log without changing it, as far as it is good."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec

from showctl.engine import fold
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.errors import Unusable
from showctl.log.rows import APPLICATION_ID, VERSION, checksum, from_row
from showctl.log.snapshots import Snapshot
from showctl.protocol.following import Row

DISK_FAULTS = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")


class Unreadable(Unusable):
    """The disk, or another program, is in the way. The file itself may be sound."""


class LogReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage = ""
        """What is missing, once reading has reached it."""
        self.pulse = 0.0
        """The last show time at which a timer was known to be running."""
        self.left_open = False
        """A controller has the log open, or had when it crashed."""

    def rows(self, after: int = 0) -> Iterator[Row]:
        if not self.path.is_file():
            raise Unusable(f"{self.path}: there is no such log.")
        good, last = after, None
        try:
            with self._connect() as database:
                self._check_kind(database)
                # Otherwise the file would be locked and unlocked for every row.
                database.execute("BEGIN")
                last = _scalar(database, "SELECT max(seq) FROM records")
                self.pulse = _scalar(database, "SELECT time FROM pulse") or 0.0
                # The first release's logs have no mark, and only a crash leaves their WAL.
                marks = _scalar(database, "SELECT count(*) FROM running")
                self.left_open = Path(f"{self.path}-wal").exists() if marks is None else bool(marks)
                # One at a time: a cursor reads ahead, and would lose the row before a bad page.
                query = "SELECT version, CAST(body AS BLOB), checksum FROM records WHERE seq = ?"
                while row := database.execute(query, (good + 1,)).fetchone():
                    if not isinstance(row[1], bytes) or not isinstance(row[0], int) or checksum(row[1]) != row[2]:
                        break
                    good += 1
                    yield good, row[0], row[1].decode()
                if last is not None and good >= last:
                    return
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if not good and getattr(error, "sqlite_errorname", "").startswith(DISK_FAULTS):
                raise Unreadable(f"{self.path}: the log cannot be read ({error}).") from None
            if not good:
                raise Unusable(f"{self.path}: this is not a showctl log, or its start is damaged ({error}).") from None
        self._damaged(good, last)

    def snapshots(self) -> list[Snapshot]:
        """Those that are intact, oldest first."""
        found = []
        with suppress(sqlite3.Error, UnicodeDecodeError), self._connect() as database:
            for *fields, stored in database.execute("SELECT * FROM snapshots ORDER BY seq"):
                if isinstance(fields[-1], bytes) and checksum(fields[-1]) == stored:
                    found.append(Snapshot(*fields))
        return found

    def shows(self, show: Show | None = None) -> Iterator[tuple[Record, Show]]:
        """Each record, or each that follows `show`, and the show just after it."""
        for row in self.rows(show.seq if show else 0):
            try:
                record = from_row(row, show.plan if show else None)
            except Unusable as error:
                raise Unusable(f"{self.path}: {error}") from None
            except msgspec.DecodeError as error:
                raise Unusable(f"{self.path}: record {row[0]} needs a newer showctl ({error}).") from None
            show = fold.advance(show, record) if show else fold.begin(record)
            yield record, show

    def show(self, at: int | None = None) -> Show:
        """The state at the end, or after record `at`."""
        for _, show in self.shows():
            if show.seq == at:
                return show
        if at is not None:
            raise Unusable(f"{self.path}: there is no record {at}. They go from 1 to {show.seq}. {self.damage}".strip())
        return show

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        path = self.path.resolve()
        with closing(_read_only(path)) as database:
            if not _needs_to_write(database):
                yield database
                return
        # SQLite reads a WAL through an index that it makes beside it, which a read-only disk does not allow.
        with tempfile.TemporaryDirectory(prefix="showctl-") as folder:
            try:
                copy = Path(shutil.copyfile(path, Path(folder, "copy")))
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            except OSError as error:
                raise Unreadable(f"{self.path}: the log cannot be read ({error.strerror}).") from None
            with closing(_read_only(copy)) as database:
                yield database

    def _check_kind(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Unusable(f"{self.path}: this is not a showctl log.")
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise Unusable(
                f"{self.path}: this log has format version {version}, and this showctl reads up to {VERSION}. "
                "Upgrade showctl to open it."
            )

    def _damaged(self, good: int, last: int | None) -> None:
        if not good:
            raise Unusable(f"{self.path}: the log's first record is missing or damaged, so none of it can be read.")
        missing = f"Records {good + 1} to {last} are" if last else f"Everything after record {good} is"
        self.damage = f"{self.path} is damaged. It is good up to record {good}. {missing} missing."


def sqlite_uri(path: PurePath) -> str:
    """Unlike `as_uri`, it leaves a network share's server in the path, since SQLite refuses any host."""
    place = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{place if place.startswith('/') else f'/{place}'}"


def _read_only(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(f"{sqlite_uri(path)}?mode=ro", uri=True)
    # Without this, SQLite refuses the whole of a file whose end is cut off.
    database.execute("PRAGMA writable_schema = ON")
    return database


def _needs_to_write(database: sqlite3.Connection) -> bool:
    try:
        database.execute("PRAGMA application_id")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR_SHM"))
    return False


def _scalar(database: sqlite3.Connection, query: str) -> int | None:
    """None if it is on a damaged page, which must not keep the records from being read."""
    try:
        row = database.execute(query).fetchone()
    except sqlite3.DatabaseError:
        return None
    return row[0] if row and isinstance(row[0], int | float) else None  # type: ignore[return-value]
