from contextlib import closing

import pytest

from showctl.devices.buzzers import joystick
from showctl.devices.buzzers.open_devices import OpenDevices
from showctl.protocol.buzzers import Device, DevicesWanted
from tests.marks import needs_linux
from tests.support import eventually


class Bench:
    def __init__(self, captured):
        self.driver = joystick.JoystickDriver(captured)
        self.driver.wanted = True
        self.driver.pump()
        self.open_devices = OpenDevices(lambda kind: self.driver)

    def states(self, *names, **keys):
        self.driver.pump()
        self.open_devices.update(
            DevicesWanted(tuple(Device(name, "joystick", product="virtual", **keys) for name in names))
        )
        return self.open_devices.states()

    def settle(self, *names, **keys):
        eventually(lambda: not any(state.trouble for state in self.states(*names, **keys)))

    def play(self, stick, *moves):
        for button in moves:
            stick.set(abs(button), button > 0)
            self.driver.pump()


@pytest.fixture
def bench(captured, cleanup):
    bench = Bench(captured)
    cleanup.enter_context(closing(bench.open_devices))
    return bench


def test_presses_in_separate_pumps_are_ordered_and_held_ones_do_not_repeat(bench, stick, captured):
    one = stick()
    bench.settle("one", bounce_ms=0)
    bench.play(one, 3, 1, 1, -3, 3)
    assert captured.names == [["3"], ["1"], ["3"]]
    assert captured[0][1] < captured[1][1] < captured[2][1]


def test_one_pump_is_one_capture_even_across_sticks(bench, stick, captured):
    one, two = stick(), stick()
    bench.settle("one", "two")
    one.set(4), one.set(2), two.set(1)
    bench.driver.pump()
    assert [sorted(names) for names in captured.names] == [["1", "2", "4"]]


def test_a_bounce_is_no_press(bench, stick, captured):
    one = stick()
    bench.settle("one", bounce_ms=60_000)
    bench.play(one, 1, -1, 1, -1, 1)
    assert captured.names == [["1"]]


def test_it_comes_back_after_unplugging_and_a_button_held_meanwhile_is_no_press(bench, stick, captured):
    one = stick()
    bench.settle("one")
    one.unplug()
    assert "No joystick" in bench.states("one")[0].trouble
    (again := stick()).set(5)
    bench.settle("one")
    bench.play(again, 2)
    assert captured.names == [["2"]]


@needs_linux("input devices that belong to a group")
def test_a_joystick_that_may_not_be_read_names_the_group(bench, tmp_path, monkeypatch):
    (tmp_path / "usb-Encoder-event-joystick").symlink_to(tmp_path / "unreadable")
    monkeypatch.setattr(joystick, "DEVICE_FILES", tmp_path)
    assert "group 'input'" in bench.states("one")[0].trouble
