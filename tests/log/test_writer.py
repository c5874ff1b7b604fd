import sqlite3
import threading
from contextlib import closing

import pytest

from showctl.log.history import History
from showctl.log.rescue import Rescue
from showctl.log.store import create_log
from showctl.log.writer import LogWriter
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
