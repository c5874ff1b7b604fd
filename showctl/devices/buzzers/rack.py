"""Keeps each wanted device open: finds it, notices its loss, and finds it again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter

from showctl.devices.buzzers.connection import Connection, Driver, Found, explain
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


class Rack:
    """`tend` may block, and has one thread to itself. Others only read, so its dictionaries are replaced whole."""

    def __init__(self, driver: Callable[[Kind], Driver]) -> None:
        self.connections: dict[str, Connection] = {}
        self._driver = driver
        self._failures: dict[str, DeviceState] = {}
        self._last_ports: dict[str, str] = {}

    def tend(self, wanted: DevicesWanted) -> None:
        devices = {device.name: device for device in wanted.devices}
        for name, connection in self.connections.items():
            if connection.lost or (name in devices and not _same_wiring(connection.device, devices[name])):
                self._drop(name)
            elif name in devices:
                connection.serve(devices[name])
        self._failures = {name: state for name, state in self._failures.items() if name in devices}
        self._place([device for device in wanted.devices if device.name not in self.connections], devices)
        for name, connection in self.connections.items():
            if name not in devices and not (
                wanted.searching and name == _spare_name(connection.device.kind, connection.found)
            ):
                self._drop(name)
        if wanted.searching:
            self._open_spares()

    def states(self) -> tuple[DeviceState, ...]:
        states = self._failures | {name: _state(name, each) for name, each in self.connections.items()}
        return tuple(states.values())[:MAX_DEVICES]

    def close(self) -> None:
        for name in self.connections:
            self._drop(name)

    def _place(self, missing: list[Device], devices: dict[str, Device]) -> None:
        """Every device that is on a port it is known by gets that one, before the rest take what is left."""
        candidates: dict[Device, list[Found]] = {}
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

    def _open(self, device: Device, found: Found) -> Connection:
        """One that is open under another name carries on, so that being bound costs it no press."""
        connection = self._connection_to(device.kind, found) or self._driver(device.kind).open(device, found)
        connection.serve(device)
        others = {name: each for name, each in self.connections.items() if each is not connection}
        self.connections = others | {device.name: connection}
        self._last_ports[device.name] = found.port
        return connection

    def _open_spares(self) -> None:
        for kind in SEARCHABLE:
            anything = Device(f"unlisted {kind}", kind)
            with self._noting_failure(anything):
                for found in self._driver(kind).find(anything):
                    spare = Device(_spare_name(kind, found), kind)
                    if not self._connection_to(kind, found):
                        with self._noting_failure(spare, found):
                            self._open(spare, found)

    def _connection_to(self, kind: Kind, found: Found) -> Connection | None:
        return next(
            (each for each in self.connections.values() if (each.device.kind, each.found) == (kind, found)), None
        )

    def _drop(self, name: str) -> None:
        connection = self.connections[name]
        self._fail(connection.device, connection.lost or "It is being looked for.")
        self.connections = {key: each for key, each in self.connections.items() if key != name}
        with suppress(OSError):
            connection.close()

    @contextmanager
    def _noting_failure(self, device: Device, found: Found | None = None) -> Iterator[None]:
        """A fault in one driver must not stop the others."""
        try:
            yield
        except Exception as error:
            self._fail(device, explain(error), found)

    def _fail(self, device: Device, trouble: str, found: Found | None = None) -> None:
        state = DeviceState(
            device.name,
            device.kind,
            trouble[:MAX_DETAIL_CHARACTERS],
            found.port[:MAX_DETAIL_CHARACTERS] if found else "",
        )
        self._failures = self._failures | {device.name: state}


def _same_wiring(open_as: Device, wanted: Device) -> bool:
    """They differ only when another show, with another rig, has started on the same port."""
    same_port = wanted.kind != "serial" or (open_as.port, open_as.baud) == (wanted.port, wanted.baud)
    return open_as.kind == wanted.kind and same_port


def _spare_name(kind: Kind, found: Found) -> str:
    return f"unlisted {kind} on {found.port[-MAX_LABEL_CHARACTERS:]}"


def _state(name: str, connection: Connection) -> DeviceState:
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
