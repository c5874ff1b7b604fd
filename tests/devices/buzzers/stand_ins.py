"""Hardware for the real drivers to talk to: a board on a pseudo-terminal, hidapi's sets, MIDI ports and SDL sticks."""

import os
import queue
import select
import threading
import time
from contextlib import suppress

import pytest

from showctl.client.keys import find_credentials
from showctl.devices.buzzers.board import BoardDriver
from showctl.devices.buzzers.midi import MidiDriver
from showctl.devices.buzzers.reader import Reader
from showctl.devices.buzzers.sony import SonyDriver

IDLE = "7F 7F 00 00 F0"


class Captured(list):
    """Keeps each capture as (button names, stamp, uncertainty)."""

    def __call__(self, buttons, stamp, uncertainty):
        if buttons:
            self.append(([button.name for button in buttons], stamp, uncertainty))

    @property
    def names(self):
        return [names for names, _, _ in list(self)]


class PtyBoard:
    """Speaks the board's side of the protocol, at a path that outlives unplugging."""

    def __init__(self, path, micros=0, hello="HELLO 1"):
        if not hasattr(os, "openpty"):
            pytest.skip("this system has no pseudo-terminals")
        self.path, self.hello, self.answers = path, hello, True
        self.lamps, self.pongs = "-", 0
        self.reset_clock(micros)
        self.plug_in()

    def reset_clock(self, micros=0):
        self._zero = time.perf_counter() - micros / 1e6

    @property
    def micros(self):
        return round((time.perf_counter() - self._zero) * 1e6) % 2**32

    def plug_in(self):
        import tty

        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.path.symlink_to(os.ttyname(self._slave))
        self.plugged = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def unplug(self):
        if self.plugged:
            self.plugged = False
            self._thread.join()
            self.path.unlink()
            os.close(self._master)
            os.close(self._slave)

    def say(self, *lines):
        os.write(self._master, "".join(f"{line}\r\n" for line in lines).encode("latin-1"))

    def held(self, micros, *buttons):
        return " ".join(map(str, ("HELD", micros % 2**32, *buttons)))

    def tap(self, *buttons):
        now = self.micros
        self.say(self.held(now, *buttons), self.held(now + 1))

    def _serve(self):
        rest = b""
        while self.plugged:
            if select.select([self._master], [], [], 0.02)[0]:
                *lines, rest = (rest + os.read(self._master, 1000)).split(b"\n")
                for line in lines if self.answers else ():
                    self._obey(*line.decode().split())

    def _obey(self, verb, word=""):
        if verb == "HELLO":
            self.say(self.hello)
        elif verb == "PING":
            self.say(f"PONG {self.micros} {word}")
            self.pongs += 1
        elif verb == "LAMPS":
            self.lamps = word


class BuzzSet:
    def __init__(self, product=0x0002, lamps=True, permitted=True):
        self.product, self.lamps, self.permitted = product, lamps, permitted
        self.reports, self.written, self.open = queue.SimpleQueue(), [], False

    def send(self, *reports):
        """A wireless receiver gives nothing until it has been written to."""
        for report in reports if self.written or self.product == 0x0002 else ():
            self.reports.put(list(bytes.fromhex(report)))


class Hidapi:
    """The calls of the `hid` module that the driver makes, over `sets`, which maps paths to what is plugged in."""

    def __init__(self, **sets):
        self.sets = sets

    def enumerate(self, vendor, product):
        assert (vendor, product) == (0x054C, 0)
        return [{"path": path.encode(), "product_id": each.product} for path, each in list(self.sets.items())]

    def device(self):
        return HidHandle(self.sets)


class HidHandle:
    def __init__(self, sets):
        self._sets = sets

    def open_path(self, path):
        self._path, self._set = path.decode(), self._sets[path.decode()]
        if not self._set.permitted:
            raise OSError("open failed")
        self._set.open = True

    def read(self, most, timeout_ms):
        if self._sets.get(self._path) is not self._set:
            raise OSError("read error")
        with suppress(queue.Empty):
            return self._set.reports.get(timeout=timeout_ms / 1000)
        return []

    def write(self, report):
        if not self._set.lamps:
            return -1
        self._set.written.append(bytes(report).hex(" ").upper())
        return len(report)

    def close(self):
        self._set.open = False


class Rtmidi:
    """The calls of the `rtmidi` module that the driver makes."""

    class RtMidiError(Exception):
        pass

    def __init__(self, *ports):
        self.ports, self.callbacks = list(ports), {}

    def MidiIn(self, name):
        return MidiPort(self)

    def send(self, port, *messages):
        for message in messages:
            self.callbacks[port]((list(bytes.fromhex(message)), 0.0), None)


class MidiPort:
    def __init__(self, system):
        self._system = system

    def get_ports(self):
        return list(self._system.ports)

    def open_port(self, index):
        self._name = self._system.ports[index]

    def set_callback(self, callback):
        self._system.callbacks[self._name] = callback

    def close_port(self):
        del self._system.callbacks[self._name]

    def delete(self):
        pass


class VirtualStick:
    """One of SDL's own virtual joysticks. SDL must have been started, by a pump of the driver."""

    def __init__(self):
        import sdl2

        self._sdl = sdl2
        self._handle = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtual(0, 2, 20, 0))

    def set(self, button, down=True):
        assert self._sdl.SDL_JoystickSetVirtualButton(self._handle, button - 1, down) == 0

    def unplug(self):
        sdl = self._sdl
        if self._handle:
            instances = [sdl.SDL_JoystickGetDeviceInstanceID(index) for index in range(sdl.SDL_NumJoysticks())]
            sdl.SDL_JoystickDetachVirtual(instances.index(sdl.SDL_JoystickInstanceID(self._handle)))
            sdl.SDL_JoystickClose(self._handle)
            self._handle = None


def start_reader(show, hidapi=None, rtmidi=None, machine="podium"):
    """The real reader, in this process so that it can reach the stand-ins. The test gives it its `step`s."""
    drivers = {
        "sony-buzz": lambda capture: SonyDriver(capture, hidapi or Hidapi()),
        "midi": lambda capture: MidiDriver(capture, rtmidi or Rtmidi()),
        "serial": BoardDriver,
    }
    return Reader(machine, lambda: find_credentials("buzzers", show.port), drivers)
