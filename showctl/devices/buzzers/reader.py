"""Connects this machine's buzzers to a show: sends presses and health, and receives wanted devices and lamps."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import perf_counter, sleep

from showctl.client.connection import ControllerConnection
from showctl.client.keys import Credentials
from showctl.devices.buzzers.board import BoardDriver
from showctl.devices.buzzers.connection import Capture, Driver
from showctl.devices.buzzers.joystick import JoystickDriver
from showctl.devices.buzzers.lamps import lights_for
from showctl.devices.buzzers.midi import MidiDriver
from showctl.devices.buzzers.open_devices import OpenDevices
from showctl.devices.buzzers.sony import SonyDriver, load_hidapi
from showctl.protocol.base import Message
from showctl.protocol.buzzers import MAX_BUTTONS, DeviceButton, DevicesPressed, DevicesReported, DevicesWanted, Kind
from showctl.protocol.messages import Heartbeat, Hello, Viewed

PUMP_SECONDS = 0.001
LAMP_SECONDS = 0.02
IDLE_SECONDS = 0.25
SEARCH_SECONDS = 0.4

Drivers = Mapping[Kind, Callable[[Capture], Driver]]
DRIVERS: Drivers = {"sony-buzz": SonyDriver, "serial": BoardDriver, "midi": MidiDriver}


class Reader:
    def __init__(self, machine: str, credentials: Callable[[], Credentials | None], drivers: Drivers = DRIVERS) -> None:
        # If it fails, the driver says so for the device that needs it.
        with suppress(ImportError):
            load_hidapi()
        self.joysticks = JoystickDriver(self._capture)
        self.open_devices = OpenDevices(self._driver)
        self._driver_factories = drivers
        self._drivers: dict[Kind, Driver] = {"joystick": self.joysticks}
        self._wanted = DevicesWanted()
        self._lit = 0.0
        self._stopped, self._wanted_changed, self._controller_set = (
            threading.Event(),
            threading.Event(),
            threading.Event(),
        )
        self._controller = ControllerConnection(Hello("buzzers", machine), credentials, self._receive)
        self._controller_set.set()
        self._device_thread = threading.Thread(target=self._manage_devices, name="devices", daemon=True)
        self._device_thread.start()

    def run(self, on_step: Callable[[], None] = lambda: None) -> None:
        """Reads joysticks and updates lamps until `stop`. SDL requires that it runs on the main thread."""
        while not self._stopped.is_set():
            self.step()
            on_step()
            # Of the ways to wait, only `sleep` keeps to a millisecond on Windows.
            sleep(
                PUMP_SECONDS
                if self.joysticks.in_use
                else LAMP_SECONDS
                if self.open_devices.connections
                else IDLE_SECONDS
            )

    def step(self) -> None:
        self.joysticks.pump()
        if perf_counter() - self._lit >= LAMP_SECONDS:
            self._light()

    def post(self, message: Message) -> None:
        self._controller.post(message)

    def status_lines(self) -> list[str]:
        """Describes the connection and each device, for somebody at this machine who cannot see a console."""
        if not self._controller.live:
            return [self._controller.rejection or "Waiting for the show. Ctrl-C quits."]
        states = [f"{each.name}: {each.trouble or f'reading {each.port}'}" for each in self.open_devices.states()]
        return ["Connected to the show.", *(states or ["The rig has no device for this reader yet."])]

    def stop(self) -> None:
        self._stopped.set()
        self._wanted_changed.set()

    def close(self) -> None:
        """Closes every device, leaving its lamps dark, and disconnects."""
        self.stop()
        self._device_thread.join(2)
        self._controller.close()

    def _driver(self, kind: Kind) -> Driver:
        if kind not in self._drivers:
            self._drivers[kind] = self._driver_factories[kind](self._capture)
        return self._drivers[kind]

    def _manage_devices(self) -> None:
        while not self._stopped.is_set():
            self.open_devices.update(self._wanted)
            self._report()
            self._wanted_changed.wait(SEARCH_SECONDS)
            self._wanted_changed.clear()
        self.open_devices.close()

    def _receive(self, message: Message) -> None:
        self._controller_set.wait()
        if isinstance(message, DevicesWanted):
            self._wanted = message
            self._wanted_changed.set()
        elif isinstance(message, Heartbeat):
            self._report()
        elif isinstance(message, Viewed):
            self._light()

    def _report(self) -> None:
        self._controller.post(DevicesReported(self.open_devices.states()))

    def _capture(self, buttons: Sequence[DeviceButton], stamp: float, uncertainty: float) -> None:
        if buttons and (beat := self._controller.heartbeat):
            uncertainty_ms = min(round(uncertainty * 1000, 3), 1000)
            self._controller.post(
                DevicesPressed(tuple(buttons[:MAX_BUTTONS]), stamp, beat.run, beat.time, uncertainty_ms)
            )

    def _light(self) -> None:
        """Sets every device's lamps from the view. They are dark while disconnected, since a press would be lost."""
        self._lit, controller = perf_counter(), self._controller
        lamps = controller.view.lamps if controller.live and controller.view else ()
        for connection in self.open_devices.connections.values():
            connection.light(lights_for(connection.device.buttons, lamps, controller.show_time()), self._wanted.testing)
