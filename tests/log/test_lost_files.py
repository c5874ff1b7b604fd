"""What a real controller does when its log's file is taken from it, and what the next run finds."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import SHOWCTL, running
from showctl.client import connect
from showctl.log.history import ROWS_PER_BLOCK, History
from showctl.log.keeper import MAX_REWRITES
from showctl.log.reader import LogReader
from showctl.log.rescue import Rescue
from tests.marks import needs_linux, needs_posix
from tests.support import PATIENCE, eventually, need

pytestmark = needs_posix("a way to move or delete an open file")
ZERO = {"rules": "tv"}


def score(log):
    return LogReader(log).show().game.scores[1]


def wal(log):
    return Path(f"{log}-wal")


def replace_with_copy(file):
    Path(shutil.copy(file, file.with_name("copy"))).replace(file)


def move_to_another_drive(folder, target):
    shutil.copytree(folder, target)
    folder.rename(gone := folder.with_name("gone"))
    shutil.rmtree(gone)
    return target


def alarm_with(crew, text):
    return eventually(lambda: next((alarm for alarm in crew.alarms if text in alarm), None))


ACCIDENTS = {
    "was replaced": replace_with_copy,
    "was deleted": Path.unlink,
    "lost its -wal": lambda log: wal(log).unlink(),
    "lost its -wal file": lambda log: replace_with_copy(wal(log)),
    "was overwritten": lambda log: (log.write_bytes(b"a stranger" * 500), wal(log).write_bytes(b"")),
}


def test_whatever_happens_to_the_file_a_durable_point_outlives_a_kill(live):
    show, total = live(**ZERO), 0
    crew = show.listen()
    for said, accident in ACCIDENTS.items():
        show.play("clear-alarms; adjust Ana 300")
        eventually(lambda: not crew.alarms)
        accident(show.log)
        eventually(lambda: show.producer.send("fire start").durable)
        show.play("adjust Ana 500")
        eventually(lambda: show.producer.send("fire start").durable)
        total += 800
        assert "Nothing is lost" in alarm_with(crew, said) and score(show.log) == total
    show.kill()
    assert score(show.log) == total
    assert b"a stranger" * 500 in [aside.read_bytes() for aside in show.folder.glob("show-*.showlog")]


def test_an_idle_show_notices_and_a_file_that_was_only_touched_is_left_alone(live):
    show = live(**ZERO).play("adjust Ana 300")
    crew = show.listen()
    os.utime(show.log, (0, 0))
    show.play("adjust Ana 1")
    eventually(lambda: show.producer.send("fire start").durable)
    assert not list(show.folder.glob("show-*.showlog"))
    show.log.unlink()
    alarm_with(crew, "was deleted")
    show.kill()
    assert score(show.log) == 301


def test_ending_the_show_right_after_a_deletion_loses_nothing(live):
    show = live(**ZERO).play("adjust Ana 300")
    for file in show.folder.glob("show.showlog*"):
        file.unlink()
    show.stop()
    assert score(show.log) == 300 and not wal(show.log).exists()


def test_a_folder_that_is_moved_and_put_back_gets_everything(live, tmp_path):
    show = live(**ZERO).play("adjust Ana 300")
    crew = show.listen()
    moved = move_to_another_drive(show.folder, tmp_path / "drive")
    alarm_with(crew, "now being saved in")
    show.play("adjust Ana 500")
    assert not show.folder.exists()
    moved.rename(show.folder)
    alarm_with(crew, f"being saved in {show.log} again")
    show.play("adjust Ana 1").stop()
    assert score(show.log) == 801 and not Rescue(show.log).own_copies()


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_run_from_the_moved_folder_goes_on_from_the_rescue_copy(live, tmp_path, port, ending):
    show = live(**ZERO).play("adjust Ana 300")
    crew = show.listen()
    moved = move_to_another_drive(show.folder, tmp_path / "drive")
    alarm_with(crew, "now being saved in")
    assert eventually(lambda: show.play("adjust Ana 500").producer.send("fire start").durable)
    total = show.state().scores["Ana"]
    getattr(show, ending)()
    with running("run", moved, "--headless", "--port", port), connect(port=port, timeout=PATIENCE) as producer:
        assert producer.state().scores["Ana"] == total
    assert score(moved / "show.showlog") == total


def test_a_restart_goes_on_while_the_folder_is_away(live, tmp_path):
    show = live(**ZERO).play("adjust Ana 300")
    crew = show.listen()
    show.folder.rename(tmp_path / "moved")
    alarm_with(crew, "now being saved in")
    show.play("adjust Ana 500").stop()
    show.start(restarted=True).play("expect score Ana 800; adjust Ana 1").stop()
    assert not show.folder.exists()
    (tmp_path / "moved").rename(show.folder)
    show.start().play("expect score Ana 801")
    assert not Rescue(show.log).own_copies()


def test_a_log_that_was_moved_alone_catches_up_with_the_one_that_took_its_place(live, tmp_path):
    show = live(**ZERO).play("adjust Ana 300")
    crew = show.listen()
    moved = show.log.rename(tmp_path / "moved.showlog")
    alarm_with(crew, "saved again")
    show.play("adjust Ana 500").stop()
    show.log = moved
    show.start().play("expect score Ana 800")


def test_a_program_that_keeps_taking_the_file_sends_the_log_to_the_rescue_folder(live):
    show = live(**ZERO)
    for _ in range(MAX_REWRITES + 1):
        eventually(lambda: show.producer.send("fire start").durable)
        show.log.unlink()
        show.play("adjust Ana 1")
    alarm_with(show.listen(), "now being saved in")
    show.stop()
    assert score(show.log) == MAX_REWRITES + 1


def test_a_show_that_crashed_at_its_end_comes_back_and_one_that_was_closed_says_the_way_back(live, capfd):
    show = live(**ZERO).play("adjust Ana 300; end-game")
    show.kill()
    show.start(keep_ended=False).play("expect score Ana 300").stop()
    show.start(keep_ended=False).play("expect score Ana 0").stop()
    (aside,) = show.folder.glob("show-*.showlog")
    warning = capfd.readouterr().err
    assert "was closed at Ana $300" in warning and f"showctl run {aside}" in warning


def test_fresh_after_a_crash_warns_the_crew_and_gives_the_way_back(live):
    show = live(settings={"fresh": True}, **ZERO).play("adjust Ana 300")
    show.kill()
    alarm = alarm_with(show.start(fresh=True).listen(), "NEW show")
    show.stop()
    show.log = Path(alarm.rpartition("showctl run ")[2])
    assert "Ana $300" in alarm
    show.start().play("expect score Ana 300")


@needs_linux("a mount namespace")
def test_a_crashed_log_on_a_read_only_disk_is_read_whole_and_run_says_what_to_do(live, tmp_path, port):
    need("unshare")
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("this system allows no mount namespace")
    show = live(**ZERO).play("adjust Ana 12345")
    show.kill()
    Path(f"{show.log}-shm").unlink()

    def on_read_only_disk(*arguments):
        script = 'mount --bind "$0" "$0" && mount -o remount,ro,bind "$0" && exec "$@"'
        command = ["unshare", "-rm", "sh", "-c", script, show.folder, *SHOWCTL, *arguments]
        return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=PATIENCE)

    assert '"Ana":12345' in on_read_only_disk("replay", show.log, "--json").stdout.replace(" ", "")
    assert on_read_only_disk("report", show.log, "-o", tmp_path / "report.html").returncode == 0
    assert "12,345" in (tmp_path / "report.html").read_text()
    run = on_read_only_disk("run", show.path, "--headless", "--port", port)
    assert run.returncode == 2 and "copy its whole folder" in run.stderr


def test_a_compressed_history_gives_back_every_row():
    rows = [(seq, 1, f'{{"seq":{seq}}}') for seq in range(1, 3 * ROWS_PER_BLOCK + 1)]
    history = History(rows[:-1])
    assert [history.compress_block() for _ in range(3)] == [True, True, False]
    history.extend(rows[-1:])
    assert list(history.rows()) == rows and history.extends(History(rows[:5]))
    assert not history.extends(History([*rows[:4], (5, 1, "{}")]))
