"""Keeps each wanted device open: finds it, notices its loss, and finds it again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter

from showctl.devices.buzzers.connection import DeviceConnection, Driver, FoundDevice, explain
from showctl.diagnostics.logs import diagnostics
from showctl.protocol.buzzers import (
    MAX_BUTTONS,
    MAX_DETAIL_CHARACTERS,
    MAX_DEVICES,
    SEARCHABLE,
    Device,
    DeviceState,
    DevicesWanted,
    Kind,
)

MAX_LABEL_CHARACTERS = 150


class OpenDevices:
    """The buzzer devices that are open, and why the others are not.

    `update` may block, and has one thread to itself. Others only read, so its dictionaries are replaced whole.
    """

    def __init__(self, driver: Callable[[Kind], Driver]) -> None:
        self._logged: dict[str, str] = {}
        self.connections: dict[str, DeviceConnection] = {}
        self._driver = driver
        self._failures: dict[str, DeviceState] = {}
        self._last_ports: dict[str, str] = {}

    def update(self, wanted: DevicesWanted) -> None:
        """Opens the wanted devices that are missing, and closes those that are lost or no longer wanted."""
        devices = {device.name: device for device in wanted.devices}
        for name, connection in self.connections.items():
            if connection.lost or (name in devices and not _same_wiring(connection.device, devices[name])):
                self._drop(name)
            elif name in devices:
                connection.use_settings(devices[name])
        self._failures = {name: state for name, state in self._failures.items() if name in devices}
        self._open_missing([device for device in wanted.devices if device.name not in self.connections], devices)
        for name, connection in self.connections.items():
            if name not in devices and not (
                wanted.searching and name == _unlisted_name(connection.device.kind, connection.found)
            ):
                self._drop(name)
        if wanted.searching:
            self._open_unlisted()

    def states(self) -> tuple[DeviceState, ...]:
        states = self._failures | {name: _state(name, each) for name, each in self.connections.items()}
        return tuple(states.values())[:MAX_DEVICES]

    def close(self) -> None:
        for name in self.connections:
            self._drop(name)

    def _open_missing(self, missing: list[Device], devices: dict[str, Device]) -> None:
        """Opens the missing devices.

        Each gets the port that it is known by, if that is there, before the rest take what is left.
        """
        candidates: dict[Device, list[FoundDevice]] = {}
        for device in missing:
            with self._noting_failure(device):
                candidates[device] = self._driver(device.kind).find(device)
        for by_port in (True, False):
            for device, everything in candidates.items():
                if device.name in self.connections:
                    continue
                taken = {(each.device.kind, each.found) for name, each in self.connections.items() if name in devices}
                free = [found for found in everything if (device.kind, found) not in taken]
                known = self._last_ports.get(device.name, device.port)
                if found := next((found for found in free if found.port == known or not by_port), None):
                    rivals = [
                        each for each in candidates if each.name not in self.connections and found in candidates[each]
                    ]
                    with self._noting_failure(device, found):
                        self._open(device, found).guessed = not by_port and max(len(rivals), len(free)) > 1
                elif not by_port:
                    self._fail(device, self._driver(device.kind).absent)

    def _open(self, device: Device, found: FoundDevice) -> DeviceConnection:
        """Opens a device. One that is open under another name carries on, so that assigning it loses no press."""
        connection = self._connection_to(device.kind, found) or self._driver(device.kind).open(device, found)
        connection.use_settings(device)
        others = {name: each for name, each in self.connections.items() if each is not connection}
        self.connections = others | {device.name: connection}
        self._last_ports[device.name] = found.port
        return connection

    def _open_unlisted(self) -> None:
        """Opens every device that the rig does not list, so that its buttons can be assigned by pressing."""
        for kind in SEARCHABLE:
            anything = Device(f"unlisted {kind}", kind)
            with self._noting_failure(anything):
                for found in self._driver(kind).find(anything):
                    unlisted = Device(_unlisted_name(kind, found), kind)
                    if not self._connection_to(kind, found):
                        with self._noting_failure(unlisted, found):
                            self._open(unlisted, found)

    def _connection_to(self, kind: Kind, found: FoundDevice) -> DeviceConnection | None:
        return next(
            (each for each in self.connections.values() if (each.device.kind, each.found) == (kind, found)), None
        )

    def _drop(self, name: str) -> None:
        connection = self.connections[name]
        self._fail(connection.device, connection.lost or "Looking for it.")
        self.connections = {key: each for key, each in self.connections.items() if key != name}
        with suppress(OSError):
            connection.close()

    @contextmanager
    def _noting_failure(self, device: Device, found: FoundDevice | None = None) -> Iterator[None]:
        """Records an error as that device's state, so that a fault in one driver does not stop the others."""
        try:
            yield
        except Exception as error:
            # It is tried again every moment, and fails in the same way.
            if self._logged.get(device.name) != explain(error):
                self._logged[device.name] = explain(error)
                diagnostics.warning("%s cannot be read", device.name, exc_info=error)
            self._fail(device, explain(error), found)

    def _fail(self, device: Device, trouble: str, found: FoundDevice | None = None) -> None:
        state = DeviceState(
            device.name,
            device.kind,
            trouble[:MAX_DETAIL_CHARACTERS],
            found.port[:MAX_DETAIL_CHARACTERS] if found else "",
        )
        self._failures = self._failures | {device.name: state}


def _same_wiring(open_as: Device, wanted: Device) -> bool:
    """Says whether an open connection still suits the wanted device.

    They differ only when another show, with another rig, has started on the same port.
    """
    same_port = wanted.kind != "serial" or (open_as.port, open_as.baud) == (wanted.port, wanted.baud)
    return open_as.kind == wanted.kind and same_port


def _unlisted_name(kind: Kind, found: FoundDevice) -> str:
    return f"unlisted {kind} on {found.port[-MAX_LABEL_CHARACTERS:]}"


def _state(name: str, connection: DeviceConnection) -> DeviceState:
    return DeviceState(
        name,
        connection.device.kind,
        connection.trouble[:MAX_DETAIL_CHARACTERS],
        connection.found.port[:MAX_DETAIL_CHARACTERS],
        connection.found.product[:MAX_LABEL_CHARACTERS],
        connection.guessed,
        round(connection.delay * 1000, 1),
        connection.contacts.stuck(perf_counter())[:MAX_BUTTONS],
        ", ".join(connection.remarks()),
    )
