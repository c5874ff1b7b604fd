"""Stored snapshots give the state that the records do, and are dropped at any doubt."""

import os
import pickle
import sqlite3
import zlib
from contextlib import closing
from random import Random

import pytest

from showctl.engine import fold
from showctl.engine.records import Record, Redone, Undone
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views
from showctl.log import recovery
from showctl.log.reader import LogReader
from showctl.log.recovery import resume_log
from showctl.log.rows import checksum
from showctl.protocol.roles import PRODUCER
from tests.content.sheets import board
from tests.content.test_question_changes import reload
from tests.log.report.support import log_of
from tests.support import PATIENCE, SCENARIOS, Game, eventually, write_show

GRADES = {"format": "fifth-grader", "questions": str(SCENARIOS / "grades.csv")}


@pytest.fixture
def log(tmp_path, monkeypatch):
    """An evening with undo, a side game and a reload, stopped in its last game, and its snapshots."""
    monkeypatch.setattr(recovery, "RECORDS_PER_SNAPSHOT", 7)
    game = Game(write_show(tmp_path, questions=board(10), options={"categories": 2}, game=[{}, GRADES, {}]))
    chance = Random(3)
    game.play("until pick; practice; pass; next; add-player Dee; remove-player Ben")
    reload(game, tmp_path, board(10, label="Mended"))
    while game.state().game < 3 or len(game.show.game.played) < 12:
        for move in next_moves(game.show, chance):
            game.send(move)
        if chance.random() < 0.05:
            game.play("undo; undo; undo; redo")
    path = log_of(game.play("undo; undo"), tmp_path)
    resume_log(path)
    return path


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement, values)


def history(show):
    """The views met by undoing everything, and redoing it again."""
    for event, stack in ((Undone, "steps"), (Redone, "undone")):
        while step := getattr(show, stack):
            events = (event(step.record.seq),)
            show = fold.advance(
                show, Record(seq=show.seq + 1, game=1, epoch=1, time=0, wall=0, sender="", events=events)
            )
            yield Views(show).view(PRODUCER), show.plan


def test_a_resumed_show_folds_only_the_end_and_can_be_undone_as_far_as_ever(log, monkeypatch):
    whole, folded, advance = LogReader(log).show(), [], fold.advance
    with monkeypatch.context() as patch:
        patch.setattr(fold, "advance", lambda show, record: folded.append(record) or advance(show, record))
        resumed = resume_log(log).show
    assert len(folded) == whole.seq % 7
    assert len(expected := list(history(whole))) > 150 and list(history(resumed)) == expected


@pytest.mark.parametrize(
    "change",
    [
        "DROP TABLE snapshots",
        "DELETE FROM snapshots WHERE seq = 70",
        "UPDATE snapshots SET body = x'00' WHERE seq = 70",
        "UPDATE snapshots SET code = 'older'",
        "DELETE FROM records WHERE seq > 100",
    ],
)
def test_snapshots_that_are_missing_damaged_or_stale_are_made_again(log, change):
    execute(log, change)
    whole = LogReader(log).show()
    for _ in range(2):
        assert list(history(resume_log(log).show)) == list(history(whole))
    assert [snapshot.seq for snapshot in LogReader(log).snapshots()] == list(range(7, whole.seq + 1, 7))


def test_a_snapshot_cannot_run_a_program(log, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    body = zlib.compress(pickle.dumps(Trap()))
    execute(log, "UPDATE snapshots SET body = ?, checksum = ?", body, checksum(body))
    assert resume_log(log).show.play == LogReader(log).show().play
    assert not (tmp_path / "ran").exists()


def test_a_running_show_stores_them_and_resumes_from_them(live):
    show = live()
    for _ in range(520):
        show.producer.send("adjust Ana 1")
    assert [snapshot.seq for snapshot in eventually(LogReader(show.log).snapshots)] == [500]
    show.kill()
    assert show.start().play("undo; " * 40).state().scores["Ana"] == 1480


def test_only_the_latest_waits_while_the_log_is_busy(live):
    show = live().play("adjust Ana 1")
    with closing(sqlite3.connect(show.log, timeout=PATIENCE)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        for _ in range(1009):
            show.producer.send("adjust Ana 1")
    assert [snapshot.seq for snapshot in eventually(LogReader(show.log).snapshots)] == [1000]
    show.kill()
    assert show.start().play("undo; " * 40).state().scores["Ana"] == 1970
