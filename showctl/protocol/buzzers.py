"""Presses, and what the processes that capture them are told."""

from typing import Annotated

from msgspec import Meta

from showctl.protocol.base import Message
from showctl.protocol.messages import Label, Seconds

KEYBOARD = "keyboard"


class ButtonsPressed(Message, frozen=True, tag="press"):
    """Buttons that went down at an instant which the hardware cannot divide. From a player, it is their own."""

    device: Label
    buttons: Annotated[tuple[Label, ...], Meta(max_length=64)]
    stamp: Seconds
    """On the clock that the sender gives in `Echo`, taken at capture."""
    run: Label
    beat: Seconds
    uncertainty_ms: Annotated[float, Meta(ge=0, le=1000)] = 0


class BuzzerKeys(Message, frozen=True, tag="buzzer-keys"):
    """The keys, in Qt's spelling, that a window reports as `KEYBOARD` buttons. They are never shortcuts."""

    keys: tuple[str, ...]


ToController = ButtonsPressed
ToClient = BuzzerKeys
