"""Joins the rack to a show: presses and health go up, and the devices wanted and their lamps come down."""

import threading
from collections.abc import Callable, Mapping, Sequence
from time import perf_counter, sleep

from showctl.client.connection import ControllerConnection
from showctl.client.keys import Credentials
from showctl.devices.buzzers.board import BoardDriver
from showctl.devices.buzzers.connection import Capture, Driver
from showctl.devices.buzzers.joystick import JoystickDriver
from showctl.devices.buzzers.lamps import lights_for
from showctl.devices.buzzers.midi import MidiDriver
from showctl.devices.buzzers.rack import Rack
from showctl.devices.buzzers.sony import SonyDriver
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
        self.joysticks = JoystickDriver(self._capture)
        self.rack = Rack(self._driver)
        self._makers = drivers
        self._drivers: dict[Kind, Driver] = {"joystick": self.joysticks}
        self._wanted = DevicesWanted()
        self._lit = 0.0
        self._stopped, self._news, self._linked = threading.Event(), threading.Event(), threading.Event()
        self._link = ControllerConnection(Hello("buzzers", machine), credentials, self._hear)
        self._linked.set()
        self._keeper = threading.Thread(target=self._keep, name="rack", daemon=True)
        self._keeper.start()

    def run(self) -> None:
        """On the main thread, as SDL requires, until `stop`."""
        while not self._stopped.is_set():
            self.step()
            # Of the ways to wait, only `sleep` keeps to a millisecond on Windows.
            sleep(PUMP_SECONDS if self.joysticks.in_use else LAMP_SECONDS if self.rack.connections else IDLE_SECONDS)

    def step(self) -> None:
        self.joysticks.pump()
        if perf_counter() - self._lit >= LAMP_SECONDS:
            self._light()

    def situation(self) -> list[str]:
        """For somebody at this machine, who may not be able to see a console."""
        if not self._link.live:
            return [self._link.rejection or "Waiting for the show. Ctrl-C gives up."]
        states = [f"{each.name}: {each.trouble or f'reading {each.port}'}" for each in self.rack.states()]
        return ["Connected to the show.", *(states or ["The rig has no device for this reader yet."])]

    def stop(self) -> None:
        self._stopped.set()
        self._news.set()

    def close(self) -> None:
        """Leaves the lamps dark."""
        self.stop()
        self._keeper.join(2)
        self._link.close()

    def _driver(self, kind: Kind) -> Driver:
        if kind not in self._drivers:
            self._drivers[kind] = self._makers[kind](self._capture)
        return self._drivers[kind]

    def _keep(self) -> None:
        while not self._stopped.is_set():
            self.rack.tend(self._wanted)
            self._report()
            self._news.wait(SEARCH_SECONDS)
            self._news.clear()
        self.rack.close()

    def _hear(self, message: Message) -> None:
        self._linked.wait()
        if isinstance(message, DevicesWanted):
            self._wanted = message
            self._news.set()
        elif isinstance(message, Heartbeat):
            self._report()
        elif isinstance(message, Viewed):
            self._light()

    def _report(self) -> None:
        self._link.post(DevicesReported(self.rack.states()))

    def _capture(self, buttons: Sequence[DeviceButton], stamp: float, uncertainty: float) -> None:
        if buttons and (beat := self._link.heartbeat):
            uncertainty_ms = min(round(uncertainty * 1000, 3), 1000)
            self._link.post(DevicesPressed(tuple(buttons[:MAX_BUTTONS]), stamp, beat.run, beat.time, uncertainty_ms))

    def _light(self) -> None:
        """With no link a press would be lost, so no lamp invites one."""
        self._lit, link = perf_counter(), self._link
        lamps = link.view.lamps if link.live and link.view else ()
        for connection in self.rack.connections.values():
            connection.light(lights_for(connection.device.buttons, lamps, link.show_time()), self._wanted.testing)
