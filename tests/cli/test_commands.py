"""The command line, as processes."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from showctl.client import connect
from tests.marks import needs_posix
from tests.support import PATIENCE, SCENARIOS, children_by_module, eventually, has_ended, showctl, write_show


@contextmanager
def running(*arguments):
    command = [sys.executable, "-P", "-m", "showctl", "run", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline().startswith("ready")
            yield process
        finally:
            process.terminate()


def state(*arguments):
    done = showctl(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("format", ["jeopardy", "fifth-grader", "evening"])
def test_with_no_display_the_demo_plays_itself_and_names_its_log(format, tmp_path):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    done = showctl(
        "demo", format, *["--auto", "--headless"] * (sys.platform != "linux"), env=bare | {"TMPDIR": str(tmp_path)}
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert state("replay", done.stdout.splitlines()[-1].removeprefix("The log is "))["over"]


def test_rehearse_and_replay_agree_at_the_end_and_before_it(tmp_path):
    files, log = (SCENARIOS / "corrections.toml", SCENARIOS / "corrections.script"), tmp_path / "a.showlog"
    end = state("rehearse", *files, "--log", log)
    assert end["scores"] == {"Ana": 1000, "Ben": 1300, "Cy": 2000} and end == state("replay", log)
    assert state("replay", log, "--at", end["seq"] - 1)["control"] == "Cy"
    assert state("replay", log, "--role", "player:ben")["player"] == 2
    for arguments in (
        ("rehearse", *files, "--log", log),
        ("replay", log, "--at", 9999),
        ("replay", log, "--role", "gateway"),
        ("replay", log, "--role", "player:Di"),
    ):
        done = showctl(*arguments)
        assert done.returncode == 2 and "Traceback" not in done.stderr


def test_a_failed_script_line_is_status_one(tmp_path):
    done = showctl("rehearse", write_show(tmp_path), "-", input="next\nexpect score Ana 1\n")
    assert done.returncode == 1 and "standard input line 2" in done.stderr


def test_send_and_state_talk_to_a_show_and_say_when_there_is_none(live, port):
    show = live()
    assert showctl("send", "--port", show.port, "adjust", "Ben", "-700", "phone on stage").returncode == 0
    assert showctl("send", "--port", show.port, "--script", "-", input="until pick\npick A1").returncode == 0
    refused = showctl("send", "--port", show.port, "pick", "A1")
    assert refused.returncode == 1 and "board" in refused.stderr
    assert state("state", "--port", show.port)["scores"]["Ben"] == 300
    assert state("state", "--port", show.port, "--role", "audience")["actions"] == []
    absent = showctl("state", "--port", port)
    assert absent.returncode == 2 and "No show" in absent.stderr


@needs_posix("a way to send Ctrl-C to one process")
def test_run_restarts_what_dies_and_ctrl_c_ends_everything(tmp_path, port):
    with running(write_show(tmp_path), "--port", port) as run, connect(port=port, timeout=PATIENCE) as client:
        client.send("adjust Ana 5")
        first = eventually(lambda: {"graphics", "consoles"} <= set(found := children_by_module(run)) and found)
        for name in ("showctl.controller", "graphics"):
            first[name].kill()
            eventually(lambda name=name: children_by_module(run).get(name, first[name]) != first[name])
        client.wait_for(lambda view: view.seq > 2, PATIENCE)
        client.send("adjust Ana 5")
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGINT)
        assert run.wait(PATIENCE) == 0
    assert all(map(has_ended, children))
    assert state("replay", tmp_path / "show.showlog")["scores"]["Ana"] == 1010
    assert not (tmp_path / "show.showlog-wal").exists()


def test_a_killed_run_leaves_nothing_behind_and_resumes_without_its_show_file(tmp_path, port):
    show = write_show(tmp_path)
    with running(show, "--port", port, "--headless") as run, connect(port=port, timeout=PATIENCE) as client:
        client.send("adjust Ana 5")
        eventually(lambda: "showctl.devices.buzzers" in children_by_module(run))
        children = psutil.Process(run.pid).children()
        run.kill()
    eventually(lambda: all(map(has_ended, children)))
    show.unlink()
    with running(show, "--port", port, "--headless"):
        assert state("state", "--port", port)["scores"]["Ana"] == 1005


@pytest.mark.parametrize(("last", "flags"), [("end-game", ()), ("next", ("--fresh",))])
def test_an_ended_or_unwanted_log_is_set_aside(live, last, flags):
    show = live().play(f"adjust Ana 5; {last}")
    show.stop()
    with running(show.path, "--port", show.port, "--headless", *flags):
        assert state("state", "--port", show.port)["scores"]["Ana"] == 1000
    (aside,) = show.folder.glob("show-*.showlog")
    assert state("replay", aside)["scores"]["Ana"] == 1005


def test_a_held_log_and_a_port_in_use_are_clear_errors_that_change_nothing(live, port):
    show = live().play("adjust Ana 5")
    held = showctl("run", show.path, "--port", port, "--headless", "--fresh")
    assert held.returncode == 2 and "another controller" in held.stderr
    show.stop()
    with socket.create_server(("127.0.0.1", port)):
        taken = showctl("run", show.path, "--port", port, "--headless", "--fresh")
    assert taken.returncode == 2 and f"Port {port}" in taken.stderr
    assert state("replay", show.log)["scores"]["Ana"] == 1005
