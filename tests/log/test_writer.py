import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from showctl.log.history import History
from showctl.log.keeper import LogKeeper
from showctl.log.reader import LogReader
from showctl.log.rescue import Rescue
from showctl.log.store import Store, create_log
from showctl.log.writer import LogWriter
from tests.marks import needs_posix
from tests.support import PATIENCE, eventually


@pytest.fixture
def writer(tmp_path, monkeypatch):
    monkeypatch.setattr("showctl.log.writer.IDLE_SECONDS", 0.01)
    create_log(path := tmp_path / "show.showlog", [(1, 1, "{}")])
    with closing(LogWriter(Rescue(path), History((seq, 1, "{}") for seq in (1, 2, 3)), 1)) as writer:
        yield writer


def test_the_connection_that_writes_syncs_every_commit(writer):
    def settings(store):
        pragmas = [store.database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "journal_mode")]
        return store.database.total_changes, *pragmas

    writer.append((2, 1, "{}"), (3, 1, "{}"))
    full = 2
    assert writer.when_idle(settings).result(PATIENCE) == (3, full, "wal")


def test_an_idle_job_waits_for_the_records_and_cannot_stop_the_writer(writer):
    writer.when_idle(id).result(PATIENCE)
    with closing(sqlite3.connect(writer.path, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        writer.append((2, 1, "{}"))
        failing = writer.when_idle(lambda store: 1 / 0)
        job = writer.when_idle(lambda store: (writer.committed, threading.current_thread().name))
    assert job.result(PATIENCE) == (2, "log") and isinstance(failing.exception(), ZeroDivisionError)
    writer.append((3, 1, "{}"))
    eventually(lambda: writer.committed == 3)


def replace_with_copy(path):
    Path(shutil.copy(path, path.with_name("copy"))).replace(path)


@needs_posix("a way to move or delete an open file")
@pytest.mark.parametrize(
    ("moment", "accident"),
    [
        ("__init__", Path.unlink),
        ("open_run", replace_with_copy),
        ("open_run", lambda path: Path(f"{path}-wal").unlink()),
        ("append", Path.unlink),
        ("append", replace_with_copy),
        ("append", lambda path: path.write_bytes(b"a stranger" * 10_000)),
    ],
)
def test_a_row_counts_as_committed_only_in_the_file_that_is_at_the_path(tmp_path, monkeypatch, moment, accident):
    """The accident falls between the keeper's look at the file and SQLite's use of it."""
    # The first row fills pages that the WAL will have no copy of.
    rows, real = [(1, 1, "{}".ljust(20_000)), (2, 1, "{}")], getattr(Store, moment)
    create_log(path := tmp_path / "show.showlog", rows[:1])

    def after_accident(*arguments):
        monkeypatch.setattr(Store, moment, real)
        if moment == "open_run":
            real(*arguments)
        accident(path)
        return None if moment == "open_run" else real(*arguments)

    monkeypatch.setattr(Store, moment, after_accident)
    with closing(LogKeeper(Rescue(path), History(rows), 1)) as keeper:
        try:
            keeper.append(rows[1:])
        except OSError:
            assert keeper.committed == 0
            keeper.append(rows[1:])
        assert keeper.committed == 2 and "Nothing is lost" in keeper.alarms[0]
        for file in tmp_path.glob("show.showlog*"):
            shutil.copy(file, file.with_name(f"after-a-crash-{file.name}"))
        assert list(LogReader(tmp_path / "after-a-crash-show.showlog").rows()) == rows
