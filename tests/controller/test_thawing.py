"""A real controller that is frozen, or asleep, and then goes on."""

import asyncio
import os
import socket
import time
from contextlib import contextmanager
from unittest.mock import Mock

import pytest

from showctl.client.keys import private_path
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import FROZEN_SECONDS, STALL_SECONDS, LiveShow
from showctl.devices.osc.wire import Osc, encode
from showctl.protocol.messages import Echo, Heartbeat, Order, Reply
from tests.controller.standby.test_standby import in_step
from tests.controller.test_controller import wire
from tests.devices.osc.peers import desk_table
from tests.devices.osc.peers import peer as peer
from tests.support import PATIENCE, Game, eventually

TAMPERING = """
import sys, threading, time
from pathlib import Path

if "showctl.controller" in sys.orig_argv:
    from showctl.controller import clock, health

    folder, real, beat = Path(__file__).parent, clock.time_with_sleep, health.Health.beat
    clock.time_with_sleep = lambda: real() + 600 * (folder / "slept").exists()

    def tampered_beat(self):
        if (busy := folder / "busy").exists():
            began = time.monotonic()
            while time.thread_time() < 0.3 + self.__dict__.setdefault("worked", time.thread_time()):
                pass
            time.sleep(max(0, began + 3.2 - time.monotonic()))
            busy.unlink()
        if (faulty := folder / "faulty").exists():
            faulty.unlink()
            threading.Thread(target=lambda: [][0], name="helper").start()
            sys.modules["asyncio"].get_running_loop().call_soon(lambda: 1 / 0)
        beat(self)

    health.Health.beat = tampered_beat
"""


@pytest.fixture
def tampering(tmp_path, monkeypatch):
    """The next controller obeys the files `slept`, `busy` and `faulty` in this folder."""
    (folder := tmp_path / "tampering").mkdir()
    (folder / "sitecustomize.py").write_text(TAMPERING)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return folder


def rules(buzz_seconds):
    return {"rules": "tv", "options": {"daily_doubles": [0, 0], "buzz_seconds": buzz_seconds}}


@contextmanager
def frozen(show, seconds=FROZEN_SECONDS + 0.5):
    show.freeze()
    thaw_at = time.monotonic() + seconds
    try:
        yield
        eventually(lambda: time.monotonic() > thaw_at)
    finally:
        show.thaw()


def has_frozen(crew):
    return any("froze or slept" in alarm for alarm in crew.alarms)


def test_a_frozen_clue_comes_back_closed_with_its_time_and_no_response(live, peer, port):
    desk = peer()
    show = live(rig=desk_table(desk) + f'[osc]\nlisten = "127.0.0.1:{port}"\n', **rules(4))
    crew, audience = show.listen(), show.client("audience")
    show.play("until pick; pick A1; arm")
    with frozen(show, 4.5), socket.socket(type=socket.SOCK_DGRAM) as osc:
        eventually(lambda: not crew.link.live)
        osc.sendto(encode(Osc("/showctl/pass")), ("127.0.0.1", port))
        desk.take("/showctl/cue/armed")
    eventually(lambda: has_frozen(crew))
    assert [address for address, *_ in desk.take("/showctl/cue/clue")] == ["/showctl/cue/clue"]
    view = show.producer.wait_for(lambda view: not view.armed, PATIENCE)
    assert view.timer.since is None and view.timer.left > 2
    show.play("arm; buzz Ben; expect responding Ben")
    assert not audience.view.stage.card.revealed and "/showctl/cue/time-up" not in desk.addresses


def test_a_sleep_that_the_show_clock_missed_is_a_freeze_and_older_orders_are_refused(live, tampering):
    show = live(**rules(600)).play("until pick; pick A1; arm")
    crew = show.listen()
    with wire(show) as client:
        beat = client.join()
        (tampering / "slept").touch()
        client.send(Order("asleep", ("pass",), beat.run, beat.time))
        assert client.expect(Reply).refusal
    eventually(lambda: has_frozen(crew))
    assert not crew.link.view.armed and not crew.link.view.stage.card.revealed


def test_a_machine_that_is_only_slow_is_not_taken_for_frozen(live, tampering):
    show = live(**rules(600)).play("until pick; pick A1; arm")
    crew = show.listen()
    (tampering / "busy").touch()
    eventually(lambda: not (tampering / "busy").exists())
    beats = len(crew.of(Heartbeat))
    eventually(lambda: len(crew.of(Heartbeat)) > beats + 2)
    assert crew.link.view.armed and not has_frozen(crew)


def test_a_callback_or_a_thread_that_fails_raises_an_alarm(live, tampering):
    crew = live().listen()
    (tampering / "faulty").touch()
    eventually(lambda: all(fault in "".join(crew.alarms) for fault in ("ZeroDivisionError", "(helper) has stopped")))


def test_a_primary_that_thaws_or_restarts_after_a_takeover_sends_the_desk_nothing(live, peer):
    desk = peer()
    primary = live(rig=desk_table(desk), **rules(4))
    standby = live(settings={"primary_port": primary.port})
    in_step(primary)
    standing = private_path(f"standing-{primary.port}.json")
    on_air = eventually(lambda: standing.exists() and standing.read_bytes())
    primary.play("until pick; pick A1; arm")
    with frozen(primary, 4.5):
        desk.take("/showctl/cue/armed")
        crew = standby.listen()
        eventually(lambda: "silent" in "".join(section.notice for section in crew.sections.values()))
        standby.play("take-over")
        log = {file: file.read_bytes() for file in primary.folder.glob("show.showlog*")}
    in_step(standby)
    primary.kill()
    for file, content in (log | {standing: on_air}).items():
        file.write_bytes(content)
    primary.start(restarted=True)
    in_step(standby)
    assert desk.addresses == []


def test_a_primary_that_thaws_with_no_takeover_cues_again(live, peer):
    desk = peer()
    primary = live(rig=desk_table(desk), **rules(600))
    live(settings={"primary_port": primary.port})
    in_step(primary)
    primary.play("until pick; pick A1; arm")
    with frozen(primary):
        desk.take("/showctl/cue/armed")
    assert [address for address, *_ in desk.take("/showctl/cue/clue")] == ["/showctl/cue/clue"]


@pytest.mark.parametrize(("left", "stopped"), [(0.2, True), (2, False)])
def test_a_short_stall_stops_a_clock_that_it_has_nearly_run_out(left, stopped):
    async def stall():
        show, now = Game(**rules(STALL_SECONDS + left)).play("until pick; pick A1; arm").show, [0.0]
        live = LiveShow(show, True, ShowClock(show.time, lambda: now[0]), Mock(), Mock())
        live.watches_for_freezes, now[0] = True, STALL_SECONDS
        live.notice_freeze()
        return live.decided

    assert asyncio.run(stall()).armed != stopped


def test_a_client_that_has_been_forgotten_can_still_tell_of_a_takeover(live):
    primary = live()
    live(settings={"primary_port": primary.port})
    in_step(primary)
    crew = primary.listen()
    with wire(primary) as stranger:
        assert crew.link.heartbeat.active
        eventually(lambda: stranger.line.send(Echo(0, 0, epoch=2)) or not crew.link.heartbeat.active)
