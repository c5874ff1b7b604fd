"""Presses, and what the processes that capture them are told."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.protocol.base import Message
from showctl.protocol.messages import Label, Seconds

KEYBOARD = "keyboard"
MAX_BUTTONS = 64
MAX_DEVICES = 64
MAX_DETAIL_CHARACTERS = 600

Kind = Literal["keyboard", "sony-buzz", "joystick", "serial", "midi"]
SEARCHABLE: tuple[Kind, ...] = ("sony-buzz", "joystick")
"""Safe to open unasked. Opening a serial port restarts what is on it, and a MIDI port may be in use for the show."""
Milliseconds = Annotated[float, Meta(ge=0, le=1000)]
Detail = Annotated[str, Meta(max_length=MAX_DETAIL_CHARACTERS)]


class ButtonsPressed(Message, frozen=True, tag="press"):
    """Keys that went down in a window at one instant. From a player, it is their own press."""

    device: Label
    buttons: Annotated[tuple[Label, ...], Meta(max_length=MAX_BUTTONS)]
    stamp: Seconds
    """On the clock that the sender gives in `Echo`, taken at capture."""
    run: Label
    beat: Seconds
    uncertainty_ms: Milliseconds = 0


class BuzzerKeys(Message, frozen=True, tag="buzzer-keys"):
    """The keys, in Qt's spelling, that a window reports as `KEYBOARD` buttons. They are never shortcuts."""

    keys: tuple[str, ...]
    owners: tuple[tuple[str, str], ...] = ()
    """Each key that has a player, with their name, in a game that has buzzers."""


class DeviceButton(Struct, frozen=True, array_like=True):
    device: Label
    name: Label

    def __str__(self) -> str:
        return f"key {self.name}" if self.device == KEYBOARD else f"{self.device}, button {self.name}"


class DevicesPressed(Message, frozen=True, tag="devices-pressed"):
    """From a reader: buttons that cannot be ordered. One pump of SDL can span several devices."""

    buttons: Annotated[tuple[DeviceButton, ...], Meta(max_length=MAX_BUTTONS)]
    stamp: Seconds
    run: Label
    beat: Seconds
    uncertainty_ms: Milliseconds = 0


class Device(Struct, frozen=True):
    """One of the rig's `[[buzzer]]` tables, with its defaults filled in."""

    name: str
    kind: Kind
    buttons: tuple[str, ...] = ()
    """In seat order. A seat that has none here is empty text."""
    machine: str = ""
    port: str = ""
    product: str = ""
    baud: int = 115_200
    bounce_ms: float = 20


class DevicesWanted(Message, frozen=True, tag="devices-wanted"):
    """What one reader is to open."""

    devices: tuple[Device, ...] = ()
    searching: bool = False
    """Also open whatever is `SEARCHABLE`, since somebody is about to press a button to claim it."""
    testing: bool = False
    """Light the lamp of any button that is pressed."""


class DeviceState(Struct, frozen=True):
    name: Label
    kind: Kind
    trouble: Detail = ""
    """Why it cannot be read, and the remedy."""
    port: Detail = ""
    product: Label = ""
    guessed: bool = False
    """It was one of several alike, and on no port that it was known by."""
    delay_ms: Milliseconds = 0
    """How long a press may take to reach the reader from a device that has a clock of its own."""
    stuck: Annotated[tuple[Label, ...], Meta(max_length=MAX_BUTTONS)] = ()
    remark: Detail = ""


class DevicesReported(Message, frozen=True, tag="devices-reported"):
    """From a reader, several times a second."""

    states: Annotated[tuple[DeviceState, ...], Meta(max_length=MAX_DEVICES)]


ToController = ButtonsPressed | DevicesPressed | DevicesReported
ToClient = BuzzerKeys | DevicesWanted
