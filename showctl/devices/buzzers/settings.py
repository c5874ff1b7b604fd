"""The rig's `[[buzzer]]` tables, and its `[race]` table."""

import re
from collections import Counter
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from showctl.engine.setup import MAX_PLAYERS
from showctl.protocol.buzzers import MAX_DETAIL_CHARACTERS

DEFAULT_KEYS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", "=")
NUMBERED = tuple(str(number) for number in range(1, MAX_PLAYERS + 1))
FIRST_PAD_NOTE = 36
MAX_DEVICE_NAME_CHARACTERS = 100

Name = Annotated[str, Meta(max_length=MAX_DEVICE_NAME_CHARACTERS)]
Port = Annotated[str, Meta(max_length=MAX_DETAIL_CHARACTERS)]
Buttons = Annotated[tuple[Name | int, ...], Meta(max_length=MAX_PLAYERS)]


def button_names(buttons: Buttons) -> tuple[str, ...]:
    return tuple(" ".join(str(button).split()) for button in buttons)


def _check_unique(names: tuple[str, ...]) -> None:
    for name, count in Counter(name.casefold() for name in names).items():
        if name and count > 1:
            raise ValueError(f"'{name}' is given to {count} seats. Give each its own, or \"\" for none.")


class KeyboardSettings(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="keyboard"):
    keys: Buttons = DEFAULT_KEYS
    """In seat order."""

    def __post_init__(self) -> None:
        _check_unique(button_names(self.keys))


class HardwareSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    usual: ClassVar[tuple[str, ...]] = NUMBERED
    """The buttons that take the next free seats when the table lists none."""
    pattern: ClassVar[str] = r"[1-9][0-9]{0,2}"
    spelling: ClassVar[str] = "its number, from 1"

    name: Name = ""
    machine: Name = ""
    port: Port = ""
    buttons: Buttons | None = None
    """In seat order."""
    bounce_ms: Annotated[float, Meta(ge=0, le=200)] = 20

    def __post_init__(self) -> None:
        names = button_names(self.buttons or ())
        _check_unique(names)
        for name in names:
            if name and not re.fullmatch(self.pattern, name.casefold()):
                raise ValueError(f"There is no button '{name}'. Write a button as {self.spelling}.")


class SonyBuzzSettings(HardwareSettings, frozen=True, tag="sony-buzz"):
    usual = ("red 1", "red 2", "red 3", "red 4")
    pattern = r"(red|yellow|green|orange|blue) [1-4]"
    spelling = 'a colour and a handset from 1 to 4, such as "red 1"'


class JoystickSettings(HardwareSettings, frozen=True, tag="joystick"):
    product: Name = ""


class SerialSettings(HardwareSettings, frozen=True, tag="serial"):
    # Lower rates are too slow for the pings, and opening at 1200 would send some boards to their bootloader.
    baud: Annotated[int, Meta(ge=9600, le=4_000_000)] = 115_200


class MidiSettings(HardwareSettings, frozen=True, tag="midi"):
    usual = tuple(str(FIRST_PAD_NOTE + seat) for seat in range(MAX_PLAYERS))
    pattern = r"(cc )?([1-9]?[0-9]|1[01][0-9]|12[0-7])"
    spelling = 'a note from 0 to 127, or a controller such as "cc 64"'

    product: Name = ""


class RaceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    most_wait_ms: Annotated[float, Meta(ge=0, le=1000)] = 250
    """The longest wait for a slow source, and so the furthest that one can backdate a press."""


BuzzerSettings = KeyboardSettings | SonyBuzzSettings | JoystickSettings | SerialSettings | MidiSettings
DEFAULT_BUZZERS = (KeyboardSettings(),)
