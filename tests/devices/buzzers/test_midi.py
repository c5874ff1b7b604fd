import sys
from contextlib import closing

import pytest

from showctl.devices.buzzers import midi
from showctl.devices.buzzers.midi import MidiDriver
from showctl.devices.buzzers.open_devices import OpenDevices
from showctl.protocol.buzzers import Device, DevicesWanted
from tests.devices.buzzers.stand_ins import Rtmidi
from tests.support import eventually

THROUGH, PADS = "Midi Through:Midi Through Port-0 14:0", "Pads:Pads MIDI 1 20:0"


def rack_of(cleanup, driver, **keys):
    open_devices, wanted = (
        cleanup.enter_context(closing(OpenDevices(lambda kind: driver))),
        (Device("midi", "midi", **keys),),
    )
    return lambda: open_devices.update(DevicesWanted(wanted)) or open_devices.states()[0]


@pytest.mark.parametrize(
    ("messages", "pressed"),
    [
        (["90 24 7F", "99 25 01"], ["36", "37"]),
        (["90 24 7F", "90 24 00", "90 24 40"], ["36", "36"]),
        (["90 24 7F", "80 24 7F", "90 24 40"], ["36", "36"]),
        (["90 24 00", "80 25 40", "FE", "F8", "C0 05", "E0 00 40", "A0 24 40", "F0 01 F7"], []),
        (["80 24 00", "90 24 7F", "90 24 7F"], ["36"]),
        (["99 26 7F", "99 26 7F"], ["38", "38"]),
        (["B0 40 20", "B0 40 50", "B0 40 7F", "B0 40 00", "B0 40 7F"], ["cc 64", "cc 64"]),
    ],
    ids=["notes", "velocity 0", "note off", "no presses", "held", "a pad that never releases", "pedal"],
)
def test_documented_bytes(cleanup, captured, messages, pressed):
    rtmidi = Rtmidi(THROUGH, PADS)
    assert rack_of(cleanup, MidiDriver(captured, rtmidi), bounce_ms=0)().port == PADS
    rtmidi.send(PADS, *messages)
    assert captured.names == [[name] for name in pressed]


def test_a_pad_that_triggers_twice_is_one_press(cleanup, captured):
    rtmidi = Rtmidi(PADS)
    rack_of(cleanup, MidiDriver(captured, rtmidi), bounce_ms=60_000)()
    rtmidi.send(PADS, "99 26 7F", "99 26 20", "89 26 00", "99 26 10")
    assert captured.names == [["38"]]


def test_it_comes_back_under_another_number(cleanup, captured):
    rtmidi = Rtmidi("Keys 16:0", PADS)
    state = rack_of(cleanup, MidiDriver(captured, rtmidi), product="pads")
    assert state().port == PADS
    rtmidi.ports.remove(PADS)
    eventually(lambda: "No MIDI input" in state().trouble)
    rtmidi.ports.append(again := "Pads:Pads MIDI 1 24:0")
    assert (state().port, state().trouble) == (again, "")
    rtmidi.send(again, "90 24 7F")
    assert captured.names == [["36"]]


@pytest.mark.parametrize(
    ("newest", "pip", "advice"),
    [
        ((3, 99), True, "give: /quiz/.venv/python.exe -m pip install python-rtmidi"),
        ((3, 99), None, "Install showctl again"),
        ((3, 0), True, "only for Python 3.11 and 3.12"),
    ],
)
def test_without_the_package_it_says_what_to_install(cleanup, captured, monkeypatch, newest, pip, advice):
    monkeypatch.setattr(midi, "NEWEST_PYTHON_WITH_MIDI", newest)
    monkeypatch.setattr(midi, "find_spec", lambda name: pip)
    monkeypatch.setattr(sys, "executable", "/quiz/.venv/pythonw.exe")
    monkeypatch.setitem(sys.modules, "rtmidi", None)
    assert advice in rack_of(cleanup, MidiDriver(captured))().trouble


@pytest.mark.skipif(not midi.LINUX, reason="the sequencer is Linux's")
def test_a_missing_sequencer_or_permission_names_the_remedy(cleanup, captured, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "rtmidi", Rtmidi())
    monkeypatch.setattr(midi, "SEQUENCER", tmp_path / "seq")
    state = rack_of(cleanup, MidiDriver(captured))
    assert "modprobe snd-seq" in state().trouble
    midi.SEQUENCER.touch()
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert "group 'audio'" in state().trouble
