"""OSC packets. python-osc reads the values; the lengths and tags that it would trust are checked here."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pythonosc.osc_message_builder import OscMessageBuilder
from pythonosc.parsing import osc_types

Argument = bool | int | float | str | bytes

MAX_PACKET_BYTES = 64 * 1024
MAX_BUNDLE_ELEMENTS = 100
MAX_BUNDLE_DEPTH = 8
MAX_SHOWN_CHARACTERS = 200
BUNDLE = b"#bundle\0"
BUNDLE_HEADER_BYTES = 16


class Malformed(ValueError):
    """Bytes that are not OSC."""


class Osc(NamedTuple):
    address: str
    arguments: tuple[Argument, ...] = ()

    @property
    def is_button(self) -> bool:
        return len(self.arguments) == 1 and isinstance(self.arguments[0], int | float)

    @property
    def is_release(self) -> bool:
        return self.is_button and not self.arguments[0]

    def __str__(self) -> str:
        return printable(" ".join((self.address, *map(_shown, self.arguments))))


def printable(text: str) -> str:
    """One short line that is safe on a terminal, whatever a sender put in it."""
    short = text if len(text) <= MAX_SHOWN_CHARACTERS else text[: MAX_SHOWN_CHARACTERS - 1] + "…"
    return "".join(letter if letter.isprintable() else " " for letter in short)


def _shown(argument: Argument) -> str:
    if isinstance(argument, str):
        return f'"{argument}"'
    if isinstance(argument, bool):
        return str(argument).lower()
    return repr(float(f"{argument:.7g}") if isinstance(argument, float) else argument)


def encode(message: Osc) -> bytes:
    return _encode(message.address, *message.arguments)


@lru_cache(maxsize=1024, typed=True)
def _encode(address: str, *arguments: Argument) -> bytes:
    builder = OscMessageBuilder(address)
    for argument in arguments:
        builder.add_arg(argument)
    return builder.build().dgram


def decode(packet: bytes) -> list[Osc]:
    """All of a packet's messages, or `Malformed`. Time tags are ignored: nothing is kept to happen later."""
    messages: list[Osc] = []
    try:
        for count, element in enumerate(_elements(packet, 0)):
            if count > MAX_BUNDLE_ELEMENTS:
                raise Malformed(f"a bundle has more than {MAX_BUNDLE_ELEMENTS} parts")
            if not element.startswith(BUNDLE):
                messages.append(_message(element))
    except (osc_types.ParseError, UnicodeDecodeError):
        raise Malformed("a value is cut short, or is not UTF-8") from None
    return messages


def _elements(packet: bytes, depth: int) -> Iterator[bytes]:
    yield packet
    if not packet.startswith(BUNDLE):
        return
    if depth == MAX_BUNDLE_DEPTH or len(packet) < BUNDLE_HEADER_BYTES:
        raise Malformed("a bundle is cut short, or nested too deeply")
    index = BUNDLE_HEADER_BYTES
    while index < len(packet):
        element, index = _sized(packet, index)
        yield from _elements(element, depth + 1)


def _sized(packet: bytes, index: int) -> tuple[bytes, int]:
    size, start = osc_types.get_int(packet, index)
    if not 0 <= size <= len(packet) - start:
        raise Malformed("a length does not fit its packet")
    return packet[start : start + size], start + size + -size % 4


def _colour_or_midi(packet: bytes, index: int) -> tuple[bytes, int]:
    return packet[index : index + 4], index + 4


READERS: dict[str, Callable[[bytes, int], tuple[Argument, int]]] = {
    "i": osc_types.get_int,
    "h": osc_types.get_int64,
    "t": osc_types.get_uint64,
    "f": osc_types.get_float,
    "d": osc_types.get_double,
    "s": osc_types.get_string,
    "S": osc_types.get_string,
    "b": _sized,
    "r": _colour_or_midi,
    "m": _colour_or_midi,
    "T": lambda packet, index: (True, index),
    "F": lambda packet, index: (False, index),
}
WITHOUT_VALUE = "NI[]"
"""Nil, impulse, and the brackets of an array."""


def _message(packet: bytes) -> Osc:
    if not packet.startswith(b"/"):
        raise Malformed("an address must begin with /")
    address, index = osc_types.get_string(packet, 0)
    # The oldest senders leave the tags out when there is no argument.
    tags, index = osc_types.get_string(packet, index) if index < len(packet) else (",", index)
    if not tags.startswith(",") or len(tags) > MAX_BUNDLE_ELEMENTS + 1:
        raise Malformed(f"the type tags are missing, or there are more than {MAX_BUNDLE_ELEMENTS}")
    arguments = []
    for tag in tags[1:]:
        if tag in READERS:
            argument, index = READERS[tag](packet, index)
            if index > len(packet) or (isinstance(argument, float) and not math.isfinite(argument)):
                raise Malformed("a number is cut short, or is not finite")
            arguments.append(argument)
        elif tag not in WITHOUT_VALUE:
            raise Malformed(f"the type tag {tag!r} is unknown")
    return Osc(address, tuple(arguments))
