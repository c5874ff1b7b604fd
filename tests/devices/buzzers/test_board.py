import errno
import random
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial

from showctl.devices.buzzers import board as board_module
from showctl.devices.buzzers.board import BoardDriver
from showctl.devices.buzzers.board_lines import WRAP_MICROSECONDS
from showctl.devices.buzzers.connection import LINUX
from showctl.devices.buzzers.open_devices import OpenDevices
from showctl.protocol.buzzers import Device, DevicesWanted
from tests.support import eventually


@pytest.fixture
def watch(cleanup, captured):
    """Gives a function that looks for one board and says what its trouble is."""

    def start(path, **keys):
        driver = BoardDriver(captured)
        open_devices = cleanup.enter_context(closing(OpenDevices(lambda kind: driver)))
        wanted = DevicesWanted((Device("board", "serial", port=str(path), **keys),))
        return lambda: open_devices.update(wanted) or open_devices.states()[0].trouble

    return start


def ready(board, trouble):
    pongs = board.pongs
    eventually(lambda: not trouble() and board.pongs > pongs + 2)


def test_the_board_s_stamps_order_presses_that_arrive_together(board, watch, captured):
    ready(one := board(), watch(one.path))
    now = one.micros - 1000
    one.say(one.held(now, 2), one.held(now + 40, 2, 1), one.held(now + 700, 1, 2, 3, 4))
    eventually(lambda: len(captured) == 3)
    assert captured.names == [["2"], ["1"], ["3", "4"]]
    assert captured[0][1] < captured[1][1] < captured[2][1]


def test_stamps_stay_true_across_the_wrap(board, watch, captured):
    ready(one := board(micros=WRAP_MICROSECONDS - 600_000), trouble := watch(one.path))
    eventually(lambda: one.micros < WRAP_MICROSECONDS // 2)
    for button in (1, 2):
        before = time.perf_counter()
        one.tap(button)
        _, stamp, uncertainty = eventually(lambda button=button: captured[button - 1 :])[0]
        assert before - uncertainty - 0.001 <= stamp <= time.perf_counter()
        assert uncertainty < 0.25
        ready(one, trouble)


def test_a_wild_stamp_is_kept_within_the_measured_delay(board, watch, captured):
    ready(one := board(micros=10**9), watch(one.path))
    before = time.perf_counter()
    one.say("HELD 5 1", "HELD 2000000000 1 2")
    eventually(lambda: len(captured) == 2)
    assert all(before - 0.25 <= stamp <= time.perf_counter() for _, stamp, _ in captured)


def test_bounce_and_a_button_held_from_the_start_are_no_presses(board, watch, captured):
    ready(one := board(hello="HELLO 1 4"), watch(one.path, bounce_ms=60_000))
    now = one.micros
    one.say(one.held(now, 4, 1), one.held(now + 300, 4), one.held(now + 900, 4, 1), one.held(now + 1000, 4, 1, 2))
    eventually(lambda: len(captured) == 2)
    assert captured.names == [["1"], ["2"]]


def test_noise_on_the_line_loses_no_later_press(board, watch, captured):
    ready(one := board(), trouble := watch(one.path))
    one.say(random.Random(4).randbytes(3000).decode("latin-1"), "PONG 77 123456")
    one.tap(3)
    assert eventually(lambda: captured.names) == [["3"]]
    ready(one, trouble)


def test_unplugging_hanging_and_resetting_are_noticed_and_mended(board, watch, captured):
    ready(one := board(micros=10**9), trouble := watch(one.path))
    one.unplug()
    eventually(lambda: "There is no port" in trouble())
    one.plug_in()
    ready(one, trouble)
    one.answers = False
    eventually(lambda: "stopped answering" in trouble())
    one.reset_clock()
    one.answers = True
    ready(one, trouble)
    one.tap(1)
    assert eventually(lambda: captured.names) == [["1"]]
    assert captured[0][2] < 0.25


@pytest.mark.parametrize(("hello", "words"), [("Hi there", "is silent"), ("HELLO 2", "speaks version 2")])
def test_another_sketch_is_named_and_not_obeyed(board, watch, captured, hello, words):
    trouble = watch((one := board(hello=hello)).path)
    eventually(lambda: words in trouble())
    one.tap(1)
    one.hello = "HELLO 1"
    ready(one, trouble)
    assert not captured


def test_a_port_in_use_says_so(board, watch):
    with serial.Serial(str((one := board()).path), exclusive=True):
        assert "Close any other program" in watch(one.path)()


@pytest.mark.skipif(not LINUX, reason="the groups are Linux's")
def test_a_missing_permission_names_the_port_s_group(board, watch, monkeypatch):
    def refuse(*arguments, **keywords):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "Serial", refuse)
    group = (one := board()).path.group().replace("root", "dialout")
    assert f"Join the group '{group}'" in watch(one.path)()


def test_a_board_is_followed_to_a_new_port_and_an_unnamed_one_is_found_only_by_its_maker(captured, monkeypatch):
    uno = SimpleNamespace(device="COM3", vid=0x2341, product="Uno", serial_number="85")
    dmx = SimpleNamespace(device="COM4", vid=0x0403, product="DMX", serial_number="EN1")
    monkeypatch.setattr(board_module, "comports", lambda: [dmx, uno])
    driver, named = BoardDriver(captured), Device("board", "serial", port="com3")
    assert driver.find(Device("board", "serial")) == driver.find(named) == [("COM3", "Uno")]
    uno.device, dmx.device = "COM7", "COM3"
    assert driver.find(named) == [("COM7", "Uno")]
