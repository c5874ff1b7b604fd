"""USB joysticks and arcade encoders, through SDL. It opens no window, so it needs no focus."""

import os
import warnings
from pathlib import Path
from time import perf_counter
from typing import Any

from showctl.devices.buzzers import sony
from showctl.devices.buzzers.connection import (
    UNPLUGGED,
    Capture,
    DeviceConnection,
    DeviceError,
    FoundDevice,
    join_group,
)
from showctl.protocol.buzzers import Device, DeviceButton

DEVICE_FILES = Path("/dev/input/by-id")


class OpenJoystick:
    """A joystick that SDL has open, whether or not the show uses it."""

    def __init__(self, handle: Any, found: FoundDevice) -> None:
        self.handle, self.found = handle, found
        self.down: frozenset[str] = frozenset()
        self.connection: Joystick | None = None


class Joystick(DeviceConnection):
    def __init__(self, device: Device, stick: OpenJoystick, capture: Capture) -> None:
        super().__init__(device, stick.found, capture)
        self._stick = stick
        self.sense(stick.down, perf_counter())
        stick.connection = self

    def close(self) -> None:
        super().close()
        self._stick.connection = None


class JoystickDriver:
    """Finds and reads joysticks.

    SDL is touched only by `pump`, which belongs to the main thread. `find` and `open` use what it has seen.
    """

    absent = "No joystick was found. Plug it in, or check `product` in the rig file."

    def __init__(self, capture: Capture) -> None:
        self.wanted = False
        """Whether a joystick has been asked for. Until then, SDL is not loaded."""
        self._capture = capture
        self._sdl: Any = None
        self._event: Any = None
        self._failure = ""
        self._sticks: dict[int, OpenJoystick] = {}
        self._pumped = perf_counter()

    @property
    def in_use(self) -> bool:
        return any(stick.connection for stick in self._sticks.values())

    def find(self, device: Device) -> list[FoundDevice]:
        self.wanted = True
        if self._failure:
            raise DeviceError(self._failure)
        everything = [stick.found for stick in self._sticks.values()]
        found = [each for each in everything if device.product.casefold() in each.product.casefold()]
        # SDL leaves out, without a word, what it may not read.
        if not found and any(not os.access(node, os.R_OK) for node in DEVICE_FILES.glob("*-event-joystick")):
            raise DeviceError(f"A joystick is plugged in, but may not be read. {join_group('input')}")
        return found

    def open(self, device: Device, found: FoundDevice) -> DeviceConnection:
        stick = next((stick for stick in self._sticks.values() if stick.found == found), None)
        if stick is None:
            raise DeviceError(self.absent)
        return Joystick(device, stick, self._capture)

    def pump(self) -> None:
        """Handles SDL's waiting events.

        SDL stamps an event as it is pumped and sorts it by button, so all the presses of one call are a tie.
        """
        if self._sdl is None and (self._failure or not self.wanted or not self._start()):
            return
        sdl, event, pressed = self._sdl, self._event, list[DeviceButton]()
        sdl.SDL_PumpEvents()
        since, stamp = self._pumped, perf_counter()
        self._pumped = stamp
        while sdl.SDL_PeepEvents(event, 1, sdl.SDL_GETEVENT, sdl.SDL_FIRSTEVENT, sdl.SDL_LASTEVENT) > 0:
            if event.type == sdl.SDL_JOYDEVICEADDED:
                self._attach(event.jdevice.which)
            elif event.type == sdl.SDL_JOYDEVICEREMOVED:
                self._detach(event.jdevice.which)
            elif event.type in (sdl.SDL_JOYBUTTONDOWN, sdl.SDL_JOYBUTTONUP):
                pressed += self._move(event.jbutton.which, event.jbutton.button, bool(event.jbutton.state), stamp)
        self._capture(list(dict.fromkeys(pressed)), stamp, stamp - since)

    def _start(self) -> bool:
        with warnings.catch_warnings():
            # It announces which copy of SDL it has loaded.
            warnings.simplefilter("ignore")
            import sdl2
        sdl2.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
        sdl2.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
        # On Windows, plugging and unplugging are window messages, and we have no window.
        sdl2.SDL_SetHint(b"SDL_JOYSTICK_THREAD", b"1")
        if sdl2.SDL_Init(sdl2.SDL_INIT_JOYSTICK) < 0:
            self._failure = f"SDL cannot read joysticks here ({sdl2.SDL_GetError().decode(errors='replace')})."
            return False
        self._sdl, self._event = sdl2, sdl2.SDL_Event()
        return True

    def _attach(self, index: int) -> None:
        sdl = self._sdl
        # A Buzz! set is a joystick too, and would buzz twice if both drivers read it.
        vendor, product = sdl.SDL_JoystickGetDeviceVendor(index), sdl.SDL_JoystickGetDeviceProduct(index)
        if (vendor == sony.VENDOR and product in sony.PRODUCTS) or not (handle := sdl.SDL_JoystickOpen(index)):
            return
        instance = sdl.SDL_JoystickInstanceID(handle)
        port = os.fsdecode(sdl.SDL_JoystickPath(handle) or b"") or f"joystick {instance}"
        name = (sdl.SDL_JoystickName(handle) or b"Joystick").decode(errors="replace").strip()
        self._sticks = self._sticks | {
            instance: self._sticks.get(instance) or OpenJoystick(handle, FoundDevice(port, name))
        }

    def _detach(self, instance: int) -> None:
        if stick := self._sticks.get(instance):
            self._sticks = {key: each for key, each in self._sticks.items() if each is not stick}
            if connection := stick.connection:
                connection.lost = UNPLUGGED
            self._sdl.SDL_JoystickClose(stick.handle)

    def _move(self, instance: int, index: int, down: bool, stamp: float) -> list[DeviceButton]:
        if (stick := self._sticks.get(instance)) is None:
            return []
        button = {str(index + 1)}
        stick.down = stick.down | button if down else stick.down - button
        return connection.sense(stick.down, stamp) if (connection := stick.connection) else []
