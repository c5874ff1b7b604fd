"""Sony Buzz! handsets, wired and wireless, through hidapi."""

import os
from contextlib import suppress
from importlib import import_module
from time import perf_counter
from typing import Any

from showctl.devices.buzzers.connection import LINUX, Capture, DeviceConnection, DeviceError, FoundDevice
from showctl.devices.buzzers.lamps import Lights, is_lit
from showctl.protocol.buzzers import Device

VENDOR = 0x054C
PRODUCTS = {0x0002: "Wired Buzz! set", 0x1000: "Wireless Buzz! set"}
HANDSETS = "1234"
BUTTONS = [f"{colour} {handset}" for handset in HANDSETS for colour in ("red", "yellow", "green", "orange", "blue")]
"""In the order of the report's bits."""
REPORT_BYTES = 5
POLL_SECONDS = 0.01
"""How often USB asks the set for a report, so how long before one a press may have been."""
KEEP_ALIVE_SECONDS = 2.0
BLINK_STEP_SECONDS = 0.02
UDEV_RULE = (
    'KERNEL=="hidraw*", ATTRS{idVendor}=="054c", ATTRS{idProduct}=="0002|1000", '
    'TAG+="uaccess", GROUP="plugdev", MODE="0660"'
)


def load_hidapi() -> Any:
    """The first call must be on the main thread. macOS crashes if the thread that loaded hidapi has ended."""
    # On Linux, `hid` would take the set away from the kernel's driver.
    return import_module("hidraw" if LINUX else "hid")


def held_in(report: bytes) -> list[str]:
    bits = int.from_bytes(report[2:REPORT_BYTES], "little")
    return [name for bit, name in enumerate(BUTTONS) if bits >> bit & 1]


def lamp_report(lights: Lights, seconds: float) -> bytes:
    """Builds the report that sets the four lamps.

    The first byte is the report id that hidapi wants. A handset has one lamp, whichever button is bound.
    """
    lit = {button[-1] for button, light in lights.items() if is_lit(light, seconds)}
    return bytes([0, 0, *(0xFF if handset in lit else 0 for handset in HANDSETS), 0, 0])


class SonySet(DeviceConnection):
    def __init__(self, device: Device, found: FoundDevice, capture: Capture, handle: Any) -> None:
        super().__init__(device, found, capture)
        self._handle = handle
        self._lamps_work = True
        self._shown: Lights = {}
        self._changed = perf_counter()
        self._written = (b"", 0.0)
        self._repeat(self._read)
        # A write can block for a second, and must not hold up a stamp.
        self._repeat(self._update_lamps)

    def remarks(self) -> list[str]:
        return super().remarks() + ([] if self._lamps_work else ["its lamps do not answer"])

    def close(self) -> None:
        super().close()
        self._write(lamp_report({}, 0))
        self._handle.close()

    def _read(self) -> None:
        report, stamp = bytes(self._handle.read(64, 100)), perf_counter()
        if len(report) >= REPORT_BYTES:
            self._capture(self.sense(held_in(report), stamp), stamp, POLL_SECONDS)

    def _update_lamps(self) -> None:
        """Writes the lamps when they change, and every so often.

        The first write also wakes a wireless receiver, and the repeats keep its handsets on.
        """
        now, lights = perf_counter(), self.lights
        if lights != self._shown:
            self._shown, self._changed = lights, now
        report = lamp_report(lights, now - self._changed)
        last, written = self._written
        if now - written >= KEEP_ALIVE_SECONDS or not last or (report != last and self._lamps_work):
            self._written = report, now
            self._write(report)
        self._pause(BLINK_STEP_SECONDS if lights else KEEP_ALIVE_SECONDS / 8)

    def _write(self, report: bytes) -> None:
        """Writes a lamp report, and notes whether it was taken.

        Some older sets refuse every write, and their buttons still work.
        """
        written = -1
        with suppress(OSError):
            written = self._handle.write(report)
        self._lamps_work = written >= 0


class SonyDriver:
    absent = "No Buzz! set was found. Plug it in."

    def __init__(self, capture: Capture, hidapi: Any = None) -> None:
        self._capture = capture
        self._hidapi = hidapi or load_hidapi()

    def find(self, device: Device) -> list[FoundDevice]:
        sets = (each for each in self._hidapi.enumerate(VENDOR, 0) if each["product_id"] in PRODUCTS)
        return sorted({FoundDevice(os.fsdecode(each["path"]), PRODUCTS[each["product_id"]]) for each in sets})

    def open(self, device: Device, found: FoundDevice) -> DeviceConnection:
        handle = self._hidapi.device()
        try:
            handle.open_path(os.fsencode(found.port))
        except OSError:
            if LINUX:
                raise DeviceError(
                    f"{found.port} may not be opened. Put this udev rule in /etc/udev/rules.d/70-showctl.rules, "
                    f"run 'udevadm control --reload-rules', and plug the set in again: {UDEV_RULE}"
                ) from None
            raise DeviceError("The Buzz! set cannot be opened. Close any other program that uses it.") from None
        return SonySet(device, found, self._capture, handle)
