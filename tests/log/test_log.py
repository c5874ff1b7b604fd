import sqlite3
from contextlib import closing
from random import Random

import pytest

from showctl.errors import Unusable
from showctl.log.history import History
from showctl.log.reader import LogReader
from showctl.log.recovery import resume_log
from showctl.log.rescue import Rescue
from showctl.log.rows import to_row
from showctl.log.store import create_log
from showctl.log.timeline import Timeline
from showctl.log.writer import LogWriter
from tests.marks import WINDOWS
from tests.support import Game, eventually


@pytest.fixture(scope="module")
def game():
    game = Game(rules="tv")
    game.simulate(Random(1))
    return game


@pytest.fixture
def rows(game):
    return [to_row(record, game.show.plan) for record in game.records]


@pytest.fixture
def log(rows, tmp_path):
    # These marks mean something in SQLite's file addresses. Windows allows no ? in a name.
    create_log(path := tmp_path / f"a #1 %20 show{'' if WINDOWS else '?'}.showlog", rows)
    return path


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_reading_changes_nothing_and_leaves_nothing_behind(log, game):
    before = log.read_bytes()
    assert LogReader(log).show().game == game.show.game
    assert log.read_bytes() == before and list(log.parent.iterdir()) == [log]


def test_seeking_in_any_order_gives_the_state_after_that_record(log):
    timeline, states = Timeline(log), [show.play for _, show in LogReader(log).shows()]
    for seq in Random(1).sample(range(1, len(states) + 1), 60):
        assert timeline.show_at(seq).play == states[seq - 1]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET body = replace(body, '\"seq\"', '\"sez\"') WHERE seq = 50",
        "DELETE FROM records WHERE seq = 50",
    ],
)
def test_a_damaged_log_resumes_from_its_last_good_record_and_the_original_is_kept(log, rows, damage):
    execute(log, damage)
    original = log.read_bytes()
    recovered = resume_log(log)
    assert recovered.show.seq == 49 and f"Records 50 to {len(rows)} are missing" in recovered.damage
    assert [path.read_bytes() for path in log.parent.iterdir() if path != log] == [original]
    assert resume_log(log).damage == ""


def test_a_log_that_is_cut_off_or_scribbled_on_never_gives_a_wrong_record(log, rows):
    whole, chance, partly_read = log.read_bytes(), Random(1), 0
    for trial in range(60):
        at = chance.randrange(len(whole))
        log.write_bytes(whole[:at] if trial % 2 else whole[:at] + chance.randbytes(64) + whole[at + 64 :])
        reader = LogReader(log)
        try:
            read = list(reader.rows())
        except Unusable:
            continue
        assert read == rows[: len(read)] and bool(reader.damage) == (len(read) < len(rows))
        partly_read += bool(reader.damage)
    assert partly_read > 30


@pytest.mark.parametrize("change", ["PRAGMA user_version = 99", "UPDATE records SET version = 99"])
def test_a_log_from_a_newer_version_is_refused(log, change):
    execute(log, change)
    with pytest.raises(Unusable, match="Upgrade"):
        LogReader(log).show()


@pytest.mark.parametrize("content", [b"", b"round,clue\n" * 500])
def test_another_kind_of_file_is_not_taken_for_a_log(log, content):
    log.write_bytes(content)
    with pytest.raises(Unusable, match="not a showctl log"):
        resume_log(log)
    assert log.read_bytes() == content


def test_an_older_formats_events_are_upgraded_as_they_are_read(log, game, monkeypatch):
    def upgrade(self, event, version):
        return event | {"value": 7} if event["type"] == "clue-picked" and version == 1 else event

    monkeypatch.setattr(type(game.show.rules), "version", 2)
    monkeypatch.setattr(type(game.show.rules), "upgrade", upgrade)
    assert {show.game.clue.value for _, show in LogReader(log).shows() if show.game.phase == "reading"} == {7}


def test_records_wait_in_memory_while_the_disk_stalls_and_are_written_in_order(rows, tmp_path):
    create_log(path := tmp_path / "show.showlog", rows[:1])
    writer = LogWriter(Rescue(path), History(rows[:20]), 1)
    writer.when_idle(id).result()
    with closing(sqlite3.connect(path, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        for row in rows[1:20]:
            writer.append(row)
        assert len(writer.waiting) == 19 and writer.committed == 1
    eventually(lambda: not writer.waiting)
    assert writer.close() == []
    assert list(LogReader(path).rows()) == rows[:20]


def test_a_log_that_can_be_written_nowhere_is_not_counted_as_saved_and_catches_up(rows, tmp_path):
    (tmp_path / "file").touch()
    path = tmp_path / "unplugged" / "show.showlog"
    writer = LogWriter(Rescue(path, folders=[tmp_path / "file" / "rescue"]), History(rows[:5]), 1)
    writer.append(*rows[1:5])
    eventually(lambda: writer.failure and writer.committed == 0)
    (drive := tmp_path / "drive").mkdir()
    create_log(drive / path.name, rows[:1])
    drive.rename(path.parent)
    eventually(lambda: not writer.waiting)
    assert writer.close() == [] and list(LogReader(path).rows()) == rows[:5]
