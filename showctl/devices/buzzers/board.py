"""Serial boards that stamp their own presses, through pyserial."""

import errno
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import perf_counter

import serial
from serial.tools.list_ports import comports

from showctl.devices.buzzers import board_lines as lines
from showctl.devices.buzzers.connection import LINUX, Capture, DeviceConnection, DeviceError, FoundDevice, join_group
from showctl.devices.clock_map import ClockMap
from showctl.protocol.buzzers import Device

VENDOR_IDS = {0x2341, 0x2A03, 0x2E8A}
"""Arduino and Raspberry Pi. Plain USB adapters are left alone unless named, since DMX interfaces use them too."""
PING_SECONDS = 0.1
LAMPS_SECONDS = 0.5
GREETING_SECONDS = 0.5
SILENT_SECONDS = 1.0
MAX_CLOCK_DRIFT_RATIO = 0.006
"""An Uno keeps time by a ceramic resonator, which is good to about half of one per cent."""
SLACK_SECONDS = 0.003
MAX_PRESS_DELAY_SECONDS = 0.25


class Board(DeviceConnection):
    def __init__(self, device: Device, found: FoundDevice, capture: Capture, port: serial.Serial) -> None:
        super().__init__(device, found, capture)
        self._port, self._lines = port, lines.LineReader()
        self._settled = 0
        self._version: int | None = None
        self._clock = ClockMap(MAX_CLOCK_DRIFT_RATIO, SLACK_SECONDS)
        self._micros: int | None = None
        """Its clock at the last pong, with every wrap counted."""
        self._delay = 0.0
        self._heard = self._greeted = self._pinged = self._lit = float("-inf")
        self._lamps = b""
        self._numbers = count(1)
        self._pings: dict[int, float] = {}
        self._repeat(self._read)
        self._repeat(self._send_due)

    @property
    def trouble(self) -> str:
        if self.lost:
            return self.lost
        if self._version is None:
            return f"{self.found.port} is silent. It needs the buzzer sketch, at {self.device.baud} baud."
        if self._version != lines.VERSION:
            return (
                f"The board speaks version {self._version} of the protocol. Load a sketch for version {lines.VERSION}."
            )
        return "The board has stopped answering. Reset it." if perf_counter() - self._heard > SILENT_SECONDS else ""

    @property
    def delay(self) -> float:
        return self._delay

    def remarks(self) -> list[str]:
        return super().remarks() + ([f"{self._lines.garbled:,} garbled lines"] if self._lines.garbled else [])

    def close(self) -> None:
        super().close()
        with suppress(OSError):
            self._port.write(lines.lamps_line({}))
        self._port.close()

    def _read(self) -> None:
        chunk = self._port.read(self._port.in_waiting or 1)
        arrived = perf_counter()
        for line in self._lines.feed(chunk):
            self._heard = arrived
            if isinstance(line, lines.Hello):
                # It may have been reset, and then its clock has begun again.
                self._version, self._micros, self._clock = (
                    line.version,
                    None,
                    ClockMap(MAX_CLOCK_DRIFT_RATIO, SLACK_SECONDS),
                )
                self._lamps = b""
                self.contacts.update(line.held, arrived)
                self._wake.set()
            elif isinstance(line, lines.Pong):
                self._measure(line, arrived)
            elif self._version == lines.VERSION:
                micros = lines.unwrapped(line.micros, self._micros or 0)
                stamp, uncertainty, _ = self._clock.place(micros / 1e6, arrived, MAX_PRESS_DELAY_SECONDS)
                self._capture(self.sense(line.held, stamp), stamp, uncertainty)

    def _measure(self, pong: lines.Pong, arrived: float) -> None:
        """Adds a ping's round trip to the map of the board's clock."""
        if (sent := self._pings.get(pong.number)) is not None:
            self._micros = pong.micros if self._micros is None else lines.unwrapped(pong.micros, self._micros)
            self._clock.sample(sent, self._micros / 1e6, arrived)
            self._delay = min(self._clock.delay, MAX_PRESS_DELAY_SECONDS)

    def _send_due(self) -> None:
        """Sends the board its pings and lamps, or a greeting while it does not answer."""
        now = perf_counter()
        # A board that has hung stops reading, and is greeted until it comes back.
        with suppress(serial.SerialTimeoutException):
            if not self.trouble:
                self._ping_and_light(now)
            elif now - self._greeted >= GREETING_SECONDS:
                self._greeted = now
                self._port.write(lines.GREETING)
        self._pause(PING_SECONDS)

    def _ping_and_light(self, now: float) -> None:
        if now - self._pinged >= PING_SECONDS / 2:
            number = next(self._numbers) % 10_000
            recent = {key: sent for key, sent in self._pings.items() if now - sent < SILENT_SECONDS}
            self._pinged, self._pings = now, recent | {number: perf_counter()}
            self._port.write(lines.ping_line(number))
        if (lamps := lines.lamps_line(self.lights)) != self._lamps or now - self._lit >= LAMPS_SECONDS:
            self._lamps, self._lit = lamps, now
            self._port.write(lamps)


class BoardDriver:
    absent = "No board was found. Plug it in, or give its `port` in the rig file."

    def __init__(self, capture: Capture) -> None:
        self._capture = capture
        self._serial_numbers: dict[str, str] = {}
        """Of the board last seen on each named port, since one that is plugged in again may get another name."""

    def find(self, device: Device) -> list[FoundDevice]:
        ports = comports()
        if not device.port:
            return sorted(FoundDevice(port.device, port.product or "") for port in ports if port.vid in VENDOR_IDS)
        known = self._serial_numbers.get(device.port)
        moved = (port for port in ports if known and port.serial_number == known)
        named = (port for port in ports if port.device.casefold() == device.port.casefold())
        if port := next(moved, None) or next(named, None):
            self._serial_numbers[device.port] = port.serial_number or ""
            return [FoundDevice(port.device, port.product or "")]
        if Path(device.port).exists():
            return [FoundDevice(device.port, "")]
        others = ", ".join(sorted(port.device for port in ports if port.vid))
        raise DeviceError(
            f"There is no port {device.port}. Plug the board in" + (f", or name one of {others}." if others else ".")
        )

    def open(self, device: Device, found: FoundDevice) -> DeviceConnection:
        try:
            port = serial.Serial(found.port, device.baud, timeout=0.1, write_timeout=0.2, exclusive=True)
        except (OSError, ValueError) as error:
            raise DeviceError(_refusal(found.port, error)) from None
        if LINUX:
            # An FTDI chip otherwise sits on a short line for 16 ms. Other ports have no such setting.
            with suppress(ValueError):
                port.set_low_latency_mode(True)
        return Board(device, found, self._capture, port)


def _refusal(port: str, error: Exception) -> str:
    if LINUX and getattr(error, "errno", None) == errno.EACCES:
        group = "dialout"
        with suppress(OSError, KeyError):
            group = owner if (owner := Path(port).group()) != "root" else group
        return f"{port} may not be opened. {join_group(group)}"
    return f"{port} cannot be opened. Close any other program that uses it, such as a serial monitor. ({error})"
