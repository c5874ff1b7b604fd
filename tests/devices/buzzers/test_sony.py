from contextlib import closing
from pathlib import Path

import pytest

from showctl.devices.buzzers import sony
from showctl.devices.buzzers.connection import LINUX
from showctl.devices.buzzers.open_devices import OpenDevices
from showctl.protocol.buzzers import Device, DevicesWanted
from tests.devices.buzzers.stand_ins import IDLE, BuzzSet, Hidapi
from tests.support import eventually

DARK = "00 00 00 00 00 00 00 00"
BITS = {
    1: ["01 00 F0", "02 00 F0", "04 00 F0", "08 00 F0", "10 00 F0"],
    2: ["20 00 F0", "40 00 F0", "80 00 F0", "00 01 F0", "00 02 F0"],
    3: ["00 04 F0", "00 08 F0", "00 10 F0", "00 20 F0", "00 40 F0"],
    4: ["00 80 F0", "00 00 F1", "00 00 F2", "00 00 F4", "00 00 F8"],
}
ONE, TWO = Device("one", "sony-buzz"), Device("two", "sony-buzz")


@pytest.fixture
def rack_of(cleanup, captured):
    def make(hidapi):
        driver = sony.SonyDriver(captured, hidapi)
        return cleanup.enter_context(closing(OpenDevices(lambda kind: driver)))

    return make


def settle(open_devices, *devices):
    eventually(
        lambda: open_devices.update(DevicesWanted(devices)) or not any(state.trouble for state in open_devices.states())
    )
    return {state.name: state for state in open_devices.states()}


def test_every_button_has_its_documented_bit(rack_of, captured):
    settle(rack_of(Hidapi(a=(buzz := BuzzSet()))), ONE)
    buzz.send(IDLE, *(f"7F 7F {bits}" for handset in BITS.values() for bits in handset))
    colours = ("red", "yellow", "green", "orange", "blue")
    eventually(lambda: len(captured) == 20)
    assert captured.names == [[f"{colour} {handset}"] for handset in BITS for colour in colours]


def test_presses_in_one_report_are_one_capture_and_held_ones_do_not_repeat(rack_of, captured):
    settle(rack_of(Hidapi(a=(buzz := BuzzSet()))), ONE)
    buzz.send("7F 7F 20 04 F0", "7F 7F 20 04 F0", "00 FF 20 04 00", "7F 7F", "7F 7F 21 04 F0")
    eventually(lambda: len(captured) == 2)
    assert captured.names == [["red 2", "red 3"], ["red 1"]]
    assert captured[0][2] == 0.01


def test_a_button_that_is_down_when_the_set_is_plugged_in_is_no_press(rack_of, captured, monkeypatch):
    monkeypatch.setattr("showctl.devices.buzzers.connection.SETTLING_SECONDS", 1)
    (buzz := BuzzSet()).send("7F 7F 01 00 F0")
    settle(rack_of(Hidapi(a=buzz)), ONE)
    buzz.send("7F 7F 21 00 F0")
    assert eventually(lambda: captured.names) == [["red 2"]]


def test_a_wireless_set_is_woken_and_kept_awake_with_its_lamps_as_they_are(rack_of, captured, monkeypatch):
    monkeypatch.setattr(sony, "KEEP_ALIVE_SECONDS", 0.1)
    settle(open_devices := rack_of(Hidapi(a=(buzz := BuzzSet(0x1000)))), ONE)
    assert eventually(lambda: buzz.written)[0] == DARK
    buzz.send("7F 7F 00 80 F0")
    assert eventually(lambda: captured.names) == [["red 4"]]
    open_devices.connections["one"].light({"red 1": "armed", "blue 3": "armed"}, testing=False)
    eventually(lambda: buzz.written[-3:] == ["00 00 FF 00 FF 00 00 00"] * 3)
    open_devices.close()
    assert (buzz.written[-1], buzz.open) == (DARK, False)


def test_the_winner_s_lamp_flashes(rack_of):
    settle(open_devices := rack_of(Hidapi(a=(buzz := BuzzSet()))), ONE)
    open_devices.connections["one"].light({"red 2": "won"}, testing=False)
    lit = "00 00 00 FF 00 00 00 00"
    eventually(lambda: buzz.written[-3:] == [lit, DARK, lit])


def test_a_set_that_refuses_lamp_writes_still_buzzes(rack_of, captured):
    settle(open_devices := rack_of(Hidapi(a=(buzz := BuzzSet(lamps=False)))), ONE)
    eventually(lambda: open_devices.states()[0].remark == "its lamps do not answer")
    buzz.send("7F 7F 01 00 F0")
    assert eventually(lambda: captured.names) == [["red 1"]]


def test_each_set_goes_to_the_table_that_knows_its_port_and_comes_back_on_another(rack_of):
    hidapi, two = Hidapi(a=BuzzSet(), b=BuzzSet(), mouse=BuzzSet(0x0268)), Device("two", "sony-buzz", port="a")
    states = settle(open_devices := rack_of(hidapi), ONE, two)
    assert (states["one"].port, states["two"].port) == ("b", "a")
    del hidapi.sets["a"]
    eventually(lambda: any("unplugged" in state.trouble for state in open_devices.states()))
    hidapi.sets["c"] = BuzzSet()
    states = settle(open_devices, ONE, two)
    assert (states["one"].port, states["two"].port, states["two"].guessed) == ("b", "c", False)


def test_sets_that_cannot_be_told_apart_are_said_to_be_guessed(rack_of):
    assert settle(rack_of(Hidapi(a=BuzzSet(), b=BuzzSet())), ONE, TWO)["one"].guessed


@pytest.mark.skipif(not LINUX, reason="udev is Linux's")
def test_a_missing_permission_gives_the_udev_rule_that_is_shipped(rack_of):
    (open_devices := rack_of(Hidapi(a=BuzzSet(permitted=False)))).update(DevicesWanted((ONE,)))
    rules = Path(__file__).parents[3] / "scripts" / "70-showctl.rules"
    assert open_devices.states()[0].trouble.endswith(rules.read_text().splitlines()[-1])


def test_the_real_hidapi_is_asked_in_a_way_that_it_takes(captured):
    assert all(found.product in sony.PRODUCTS.values() for found in sony.SonyDriver(captured).find(ONE))


def test_a_driver_that_fails_is_reported_and_stops_no_other(captured):
    def driver(kind):
        return sony.SonyDriver(captured, Hidapi(a=BuzzSet())) if kind == "sony-buzz" else 1 / 0

    with closing(OpenDevices(driver)) as open_devices:
        open_devices.update(DevicesWanted((Device("pad", "midi"), ONE)))
        assert list(open_devices.connections) == ["one"]
        assert "ZeroDivisionError" in open_devices.states()[0].trouble
