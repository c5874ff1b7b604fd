"""MIDI pads, keys and pedals, through python-rtmidi."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from typing import Any

from showctl.devices.buzzers.connection import LINUX, Capture, DeviceConnection, DeviceError, FoundDevice, join_group
from showctl.processes import shell_word
from showctl.protocol.buzzers import Device

NOTE_OFF, NOTE_ON, CONTROL_CHANGE = 0x80, 0x90, 0xB0
PEDAL_DOWN = 64
LOOPBACK_PORT = "midi through"
SEQUENCER = Path("/dev/snd/seq")
NEWEST_PYTHON_WITH_MIDI = (3, 12)
CHECK_SECONDS = 0.4
POLL_SECONDS = 0.001
"""A stamp's uncertainty: the time of one message on a MIDI cable, or one frame of USB."""


def movement(message: Sequence[int]) -> tuple[str, bool] | None:
    """The button that a message moves, on any channel, and whether it is now down."""
    if len(message) != 3:
        return None
    kind, number, value = message[0] & 0xF0, message[1], message[2]
    if kind in (NOTE_ON, NOTE_OFF):
        return str(number), kind == NOTE_ON and value > 0
    return (f"cc {number}", value >= PEDAL_DOWN) if kind == CONTROL_CHANGE else None


class MidiInput(DeviceConnection):
    def __init__(self, device: Device, found: FoundDevice, capture: Capture, port: Any) -> None:
        super().__init__(device, found, capture)
        self._port = port
        self._settled = 0
        self._releases_notes = False
        port.set_callback(self._receive)
        self._repeat(self._check)

    def close(self) -> None:
        super().close()
        self._port.close_port()
        self._port.delete()

    def _receive(self, event: tuple[Sequence[int], float], _: object = None) -> None:
        stamp = perf_counter()
        if (moved := movement(event[0])) is None:
            return
        button, down = moved
        others = [each for each in self.contacts.held if each != button]
        self._capture(self.sense([*others, button] if down else others, stamp), stamp, POLL_SECONDS)
        if button.isdecimal():
            self._releases_notes |= not down
            if not self._releases_notes:
                # Some drum pads never send a release, and would seem to be held for ever.
                self.sense(others, stamp)

    def _check(self) -> None:
        """Raises `OSError` once the device is unplugged.

        MIDI says nothing when a device goes, but its port leaves the list.
        """
        if self.found.port not in self._port.get_ports():
            raise OSError
        self._pause(CHECK_SECONDS)


class MidiDriver:
    absent = "No MIDI input was found. Plug it in, or check `product` in the rig file."

    def __init__(self, capture: Capture, rtmidi: Any = None) -> None:
        self._capture, self._rtmidi = capture, rtmidi
        self._lister: Any = None

    def find(self, device: Device) -> list[FoundDevice]:
        self._lister = self._lister or self._new_port()
        wanted = device.product.casefold()
        ports = (port for port in self._lister.get_ports() if wanted or LOOPBACK_PORT not in port.casefold())
        return [FoundDevice(port, port) for port in ports if wanted in port.casefold()]

    def open(self, device: Device, found: FoundDevice) -> DeviceConnection:
        port = self._new_port()
        try:
            port.open_port(port.get_ports().index(found.port))
        except (self._rtmidi.RtMidiError, ValueError) as error:
            port.delete()
            raise DeviceError(
                f"{found.port} cannot be opened. Close any other program that uses it. ({error})"
            ) from None
        return MidiInput(device, found, self._capture, port)

    def _new_port(self) -> Any:
        self._rtmidi = self._rtmidi or _load_rtmidi()
        try:
            return self._rtmidi.MidiIn(name="showctl")
        except self._rtmidi.RtMidiError as error:
            raise DeviceError(f"This machine's MIDI system cannot be opened. ({error})") from None


def _how_to_get_midi(error: ImportError) -> str:
    needs = "MIDI needs the package python-rtmidi"
    if not isinstance(error, ModuleNotFoundError):
        return f"{needs}, which cannot be loaded ({error}). Install showctl again."
    if sys.version_info[:2] > NEWEST_PYTHON_WITH_MIDI:
        return f"{needs}, which comes ready-made only for Python 3.11 and 3.12. Set showctl up with one of those."
    if find_spec("pip") is None:
        # As in the installed app, which comes with it.
        return f"{needs}, which is missing. Install showctl again."
    # A bare `pip` would be another Python's, and pythonw.exe prints nothing.
    python = shell_word(sys.executable.replace("pythonw.exe", "python.exe"))
    return f"{needs}. In a terminal, give: {python} -m pip install python-rtmidi"


def _load_rtmidi() -> Any:
    try:
        rtmidi = import_module("rtmidi")
    except ImportError as error:
        raise DeviceError(_how_to_get_midi(error)) from None
    # Asked first, since ALSA would print a complaint of its own at every try.
    if LINUX and not os.access(SEQUENCER, os.R_OK | os.W_OK):
        if not SEQUENCER.exists():
            raise DeviceError(f"There is no {SEQUENCER}. Load it with: sudo modprobe snd-seq")
        raise DeviceError(f"{SEQUENCER} may not be opened. {join_group('audio')}")
    return rtmidi
