"""What every driver has: a way to find its devices, and a connection to each that is open."""

import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter
from typing import NamedTuple, Protocol

from showctl.devices.buzzers.contacts import Contacts
from showctl.devices.buzzers.lamps import Lights
from showctl.diagnostics.logs import diagnostics
from showctl.protocol.buzzers import Device, DeviceButton

LINUX = sys.platform == "linux"
SETTLING_SECONDS = 0.15
"""A button that is down this soon after opening was down already."""
TEST_LIGHT_SECONDS = 1.0
UNPLUGGED = "It was unplugged. Plug it back in."

Capture = Callable[[Sequence[DeviceButton], float, float], None]
"""Takes buttons that cannot be ordered, their `perf_counter()` stamp, and its uncertainty in seconds."""


class DeviceError(Exception):
    """Why a device cannot be read, and the remedy."""


def join_group(group: str) -> str:
    return f"Join the group '{group}' (sudo usermod -aG {group} $USER), and log in again."


def explain(error: Exception) -> str:
    return str(error) if isinstance(error, DeviceError) else f"Its driver failed ({type(error).__name__}: {error})."


class FoundDevice(NamedTuple):
    """A device that is plugged in."""

    port: str
    product: str


class DeviceConnection:
    """One open device. Its own threads do all the waiting, so a slow device delays no other."""

    def __init__(self, device: Device, found: FoundDevice, capture: Capture) -> None:
        self.found, self.guessed = found, False
        self.contacts = Contacts(device.bounce_ms / 1000)
        self.device = device
        self.lost = ""
        """Why it has stopped for good."""
        self.lights: Lights = {}
        self._capture = capture
        self._settled = perf_counter() + SETTLING_SECONDS
        self._pressed: dict[str, float] = {}
        self._closing = False
        self._wake = threading.Event()
        self._threads: list[threading.Thread] = []

    @property
    def trouble(self) -> str:
        """Why it gives no presses now."""
        return self.lost or ("" if perf_counter() > self._settled else "Connecting.")

    @property
    def delay(self) -> float:
        """How long after its stamp a press may reach us."""
        return 0

    def remarks(self) -> list[str]:
        return [f"{self.contacts.bounces:,} bounces ignored"] if self.contacts.bounces else []

    def use_settings(self, device: Device) -> None:
        """Takes the settings of the rig's device that this connection now stands for."""
        self.device, self.contacts.bounce_seconds = device, device.bounce_ms / 1000

    def light(self, lights: Lights, testing: bool) -> None:
        """Sets the lamps. During a button test, it lights those that are held or were just pressed instead."""
        if testing:
            now = perf_counter()
            lately = [button for button, stamp in self._pressed.items() if now - stamp < TEST_LIGHT_SECONDS]
            lights = dict.fromkeys([*lately, *self.contacts.held], "armed")
        if lights != self.lights:
            self.lights = lights
            self._wake.set()

    def sense(self, down: Iterable[str], stamp: float) -> list[DeviceButton]:
        """Takes every button that is down now, and gives the presses among them."""
        pressed = self.contacts.update(down, stamp)
        if not pressed or stamp < self._settled:
            return []
        self._pressed = self._pressed | dict.fromkeys(pressed, stamp)
        return [DeviceButton(self.device.name, name) for name in pressed]

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        for thread in self._threads:
            thread.join()

    def _repeat(self, work: Callable[[], None]) -> None:
        """Calls `work` over and over on a thread of its own, until the connection is closed or `work` fails."""

        def run() -> None:
            try:
                while not (self._closing or self.lost):
                    work()
            except OSError:
                self.lost = UNPLUGGED
            except Exception as error:
                diagnostics.error("%s failed", self.device.name, exc_info=error)
                self.lost = explain(error)

        self._threads.append(threading.Thread(target=run, name=self.device.name, daemon=True))
        self._threads[-1].start()

    def _pause(self, seconds: float) -> None:
        """Waits for `seconds`, or until the lights change or the connection closes."""
        self._wake.wait(seconds)
        self._wake.clear()


class Driver(Protocol):
    absent: str
    """What to say when nothing is found."""

    def find(self, device: Device) -> list[FoundDevice]:
        """Lists whatever is plugged in that could be this device. Raises `DeviceError`."""

    def open(self, device: Device, found: FoundDevice) -> DeviceConnection:
        """Connects to a device that was found. Raises `DeviceError`."""
