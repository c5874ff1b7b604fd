"""`showctl run` and `showctl standby` as a user starts them, with their parts killed under them."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from showctl.client import connect
from tests.marks import needs_posix
from tests.support import PATIENCE, Listener, children_by_module, eventually, has_ended, showctl, write_show

CONTROLLER = "showctl.controller"
EXITS_WITH_0 = """
import os, pathlib, sys, threading, time

def exit_when_told(signal=pathlib.Path(__file__).with_name("exit")):
    while not signal.exists():
        time.sleep(0.05)
    signal.unlink()
    os._exit(0)

if "showctl.controller" in sys.orig_argv:
    threading.Thread(target=exit_when_told, daemon=True).start()
"""


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(stack, port, tmp_path):
    def start(*arguments, ready=True):
        command = [sys.executable, "-P", "-m", "showctl", *map(str, arguments), "--headless", "--port", str(port)]
        process = stack.enter_context(psutil.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path))
        stack.callback(lambda: process.poll() is None and process.terminate())
        assert not ready or process.stdout.readline().startswith(b"ready")
        return process

    return start


def part(run, module):
    return children_by_module(run).get(module)


def stop(run):
    """On Windows this kills the run, and its parts end a moment later."""
    eventually(lambda: part(run, "showctl.devices.buzzers"))
    parts = run.children()
    run.terminate()
    run.wait(PATIENCE)
    eventually(lambda: all(map(has_ended, parts)))


def kill_controller(run, client):
    seq = client.view.seq
    part(run, CONTROLLER).kill()
    client.wait_for(lambda view: view.seq > seq, PATIENCE)


def test_a_rig_that_was_spoilt_in_mid_show_does_not_prevent_a_restart(start, stack, port, tmp_path):
    desk = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    desk.bind(("127.0.0.1", 0))
    desk.settimeout(PATIENCE)
    rig = tmp_path / "rig.toml"
    rig.write_text(f'[[desk]]\nname = "a"\npreset = "generic"\nhost = "127.0.0.1"\nport = {desk.getsockname()[1]}\n')
    run = start("run", write_show(tmp_path))
    producer = stack.enter_context(connect(port=port, timeout=PATIENCE))
    rig.write_text("[[desk\n")
    kill_controller(run, producer)
    producer.send("fire right")
    eventually(lambda: b"/cue/right" in desk.recv(4096))
    crew = Listener("producer", port)
    stack.callback(crew.link.close)
    eventually(lambda: any("rig as it was" in alarm and "rig.toml" in alarm for alarm in crew.alarms))


def test_a_controller_that_stops_with_the_status_0_is_restarted(start, stack, port, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(EXITS_WITH_0)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    start("run", write_show(tmp_path))
    producer = stack.enter_context(connect(port=port, timeout=PATIENCE))
    producer.send("next")
    seq = producer.view.seq
    (tmp_path / "exit").touch()
    producer.wait_for(lambda view: view.seq > seq, PATIENCE)
    assert not (tmp_path / "exit").exists()


def test_no_part_outlives_a_run_that_is_killed(start, tmp_path):
    run = start("run", write_show(tmp_path))
    reader = eventually(lambda: part(run, "showctl.devices.buzzers"))
    reader.kill()
    eventually(lambda: part(run, "showctl.devices.buzzers") not in (None, reader))
    parts = run.children()
    run.kill()
    eventually(lambda: all(map(has_ended, parts)))


def test_a_standby_that_is_still_looking_for_its_primary_ends_quietly(start, capfd):
    standby = start("standby", ready=False)
    controller = eventually(lambda: part(standby, CONTROLLER))
    standby.kill()
    eventually(lambda: has_ended(controller))
    assert "No show answers" not in capfd.readouterr().err


def test_a_standby_takes_over_and_is_restarted_on_air(start, stack, port, tmp_path):
    run = start("run", write_show(tmp_path))
    standby = start("standby")
    producer = stack.enter_context(connect(port=port, timeout=PATIENCE))
    eventually(lambda: producer.send("fire start").confirmed)
    producer.send("adjust Ana 5")
    eventually(lambda: producer.send("fire start").confirmed)
    stop(run)
    crew = stack.enter_context(connect(port=port + 5, timeout=PATIENCE))
    crew.send("take-over")
    kill_controller(standby, crew)
    crew.send("adjust Ana 1")
    assert crew.state().scores["Ana"] == 1006


def test_a_controller_that_is_terminated_is_restarted(start, stack, port, tmp_path):
    run = start("run", write_show(tmp_path))
    producer = stack.enter_context(connect(port=port, timeout=PATIENCE))
    seq = producer.send("adjust Ana 5").seq
    part(run, CONTROLLER).terminate()
    producer.wait_for(lambda view: view.seq > seq, PATIENCE)
    assert producer.state().scores["Ana"] == 1005


@needs_posix("a way to move or delete an open file")
def test_a_restart_waits_for_a_log_that_has_gone_and_begins_no_new_show(start, stack, port, tmp_path, capfd):
    (folder := tmp_path / "logs").mkdir()
    run = start("run", write_show(tmp_path), "--log", folder / "show.showlog")
    producer = stack.enter_context(connect(port=port, timeout=PATIENCE))
    seq = producer.send("adjust Ana 5").seq
    moved = folder.rename(tmp_path / "moved")
    folder.mkdir()
    part(run, CONTROLLER).kill()
    eventually(lambda: "the log has gone" in capfd.readouterr().err)
    for name in ("show.showlog-wal", "show.showlog"):
        (moved / name).rename(folder / name)
    producer.wait_for(lambda view: view.seq > seq, PATIENCE)
    assert producer.state().scores["Ana"] == 1005


def test_a_show_that_fails_to_open_leaves_the_logs_as_they_were(start, stack, port, tmp_path):
    taken = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    taken.bind(("127.0.0.1", 0))
    show, log, rig = write_show(tmp_path), tmp_path / "show.showlog", tmp_path / "taken.toml"
    rig.write_text(f'[osc]\nlisten = "127.0.0.1:{taken.getsockname()[1]}"\n')
    failing = ("run", show, "--headless", "--port", port, "--rig", rig, "--fresh")
    assert str(taken.getsockname()[1]) in showctl(*failing).stderr
    assert not list(tmp_path.glob("show*.showlog*"))
    run = start("run", show)
    stop(run)
    before = log.read_bytes()
    assert showctl(*failing).returncode == 2
    assert [each.read_bytes() for each in tmp_path.glob("show*.showlog*")] == [before] == [log.read_bytes()]


def test_a_file_that_is_no_log_is_refused_and_gets_no_lock(port, tmp_path):
    (sheet := tmp_path / "board.csv").write_text("round,clue\n" * 100)
    refused = showctl("run", write_show(tmp_path), "--headless", "--port", port, "--log", sheet)
    assert "not a showctl log" in refused.stderr and not list(tmp_path.glob(".*.lock"))
