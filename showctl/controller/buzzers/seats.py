"""Which button belongs to which seat: read from the rig, changed by binding, and written back."""

from collections.abc import Iterable, Sequence
from itertools import count

import msgspec
import tomlkit
from msgspec import structs
from tomlkit import TOMLDocument

from showctl.devices.buzzers.settings import DEFAULT_KEYS, BuzzerSettings, KeyboardSettings, button_names
from showctl.engine.game import Game
from showctl.engine.setup import MAX_PLAYERS
from showctl.errors import Unusable
from showctl.protocol.buzzers import KEYBOARD, Device, DeviceButton, Kind


def free_name(wanted: str, taken: Iterable[Device]) -> str:
    used = {KEYBOARD, *(device.name for device in taken)}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if name not in used)


def devices_of(tables: Sequence[BuzzerSettings]) -> list[Device]:
    """One for each table, in order. Every keyboard table is the one device `KEYBOARD`."""
    devices: list[Device] = []
    seated = 0
    for table in tables:
        if isinstance(table, KeyboardSettings):
            devices.append(Device(KEYBOARD, "keyboard", button_names(table.keys)))
            continue
        if table.buttons is None:
            buttons = _trimmed((("",) * seated + table.usual)[:MAX_PLAYERS])
        else:
            buttons = _trimmed([name.casefold() for name in button_names(table.buttons)])
        seated = max(seated, len(buttons))
        keys = msgspec.to_builtins(table)
        name = free_name(table.name or keys["kind"], devices)
        devices.append(msgspec.convert(keys | {"name": name, "buttons": buttons}, Device))
    return devices


class Seating:
    """Each seat's buttons. Binding gives a new one. Seats count from 1."""

    def __init__(self, devices: Iterable[Device]) -> None:
        self.devices = tuple(devices)
        self.hardware = {device.name: device for device in self.devices if device.name != KEYBOARD}
        self.seats = {
            DeviceButton(device.name, name): seat
            for device in self.devices
            for seat, name in enumerate(device.buttons, 1)
            if name
        }

    def owner(self, button: DeviceButton, game: Game) -> int | None:
        """The competitor whose seat has this button."""
        player = game.in_seat(self.seats.get(button, 0))
        return player.id if player and player.competes else None

    def buttons_of(self, seat: int) -> list[DeviceButton]:
        return [button for button, owner in self.seats.items() if owner == seat]

    def with_device(self, device: Device) -> "Seating":
        """In place of the one that has its name, or else after the rest."""
        if device.name in self.hardware:
            return Seating(device if each.name == device.name else each for each in self.devices)
        return Seating((*self.devices, device))

    def bound(self, seat: int, button: DeviceButton) -> "Seating":
        """The seat has this button and no other, and no other seat has it."""
        devices = list(self.devices)
        if all(device.name != button.device for device in devices):
            devices.append(Device(KEYBOARD, "keyboard"))
        home = next(index for index, device in enumerate(devices) if device.name == button.device)
        for index, device in enumerate(devices):
            names = ["" if DeviceButton(device.name, name) == button else name for name in device.buttons]
            names += [""] * (seat - len(names))
            names[seat - 1] = button.name if index == home else ""
            devices[index] = structs.replace(device, buttons=_trimmed(names))
        return Seating(devices)

    def free_key(self, seat: int, players: int) -> DeviceButton:
        """The seat's usual key, unless another player has it."""
        keys = (DeviceButton(KEYBOARD, key) for key in (DEFAULT_KEYS[seat - 1], *DEFAULT_KEYS))
        own = (button for button in self.buttons_of(seat) if button.device == KEYBOARD)
        free = (key for key in keys if self.seats.get(key, MAX_PLAYERS + 1) > players)
        return next(own, None) or next(free, DeviceButton(KEYBOARD, DEFAULT_KEYS[seat - 1]))

    def save(self, document: TOMLDocument) -> None:
        """Changes only the keys that binding sets, so the producer's comments and other keys stay."""
        tables = document.setdefault("buzzer", tomlkit.aot())
        kinds: list[Kind] = [device.kind for device in self.devices]
        if not isinstance(tables, list) or [table.get("kind") for table in tables] != kinds[: len(tables)]:
            raise Unusable("The [[buzzer]] tables in the rig file were changed while the show was running.")
        for index, device in enumerate(self.devices):
            if index == len(tables):
                tables.append({"kind": device.kind})
                if device.name not in (KEYBOARD, device.kind):
                    tables[index]["name"] = device.name
            keys: dict[str, object] = {key: getattr(device, key) for key in ("machine", "port", "product")}
            keys["keys" if device.name == KEYBOARD else "buttons"] = list(device.buttons)
            for key, value in keys.items():
                if value != "" and tables[index].get(key) != value:
                    tables[index][key] = value


def _trimmed(names: Sequence[str]) -> tuple[str, ...]:
    last = max((seat for seat, name in enumerate(names, 1) if name), default=0)
    return tuple(names[:last])
