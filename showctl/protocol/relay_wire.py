"""What passes between a laptop and a relay's workers, through NATS. Any of it may be lost or repeated."""

import re
import zlib
from typing import NamedTuple, Self, TypeVar

import msgspec
from msgspec import Struct

from showctl.protocol import codec
from showctl.protocol.base import MAX_MESSAGE_BYTES, Message
from showctl.protocol.crowd_wire import Batch, Count, CrowdFile, CrowdState, FileWanted, Receipt, WorkerReport
from showctl.protocol.joining import ALPHABET, as_issued, new_secret
from showctl.protocol.messages import Label, Seconds

RELAY_VERSION = 1
"""Raise it when these messages, or the crowd's, change in a way that an older showctl could not read."""
LINK_PATH = "/relay/link"
"""The WebSocket on the relay's public port that leads to NATS."""
HEALTH_PATH = "/health"
CODE_LENGTH = 6
SECRET_LENGTH = 26
KEY_PREFIX = "relay"
KEY_SHAPE = re.compile(rf"{KEY_PREFIX}-\w{{{CODE_LENGTH}}}-\w{{{SECRET_LENGTH // 2},}}(?![\w-]*\.\w)", re.IGNORECASE)
"""A key, even one that is cut short. A host's name may begin in the same way."""
WORKER_NAME = re.compile(r"[0-9a-f]{16}")
"""A name goes into a subject, so the laptop answers no other."""
ALL_WORKERS = "all"
LINK_WITHHELD = "withheld"
"""Stands for a player's link in a `Seat`, since that link can give commands."""

BEAT_SECONDS = 0.5
SILENT_SECONDS = 3.0
"""After this long without a message, each side takes the other to be out of reach."""
FORGET_SECONDS = 600.0
"""After this long without its laptop, a relay drops all that it has of a show."""
MAX_PAYLOAD_BYTES = 4 * 2**20
MAX_DOWN_BYTES = 16 * 2**20
MAX_UP_BYTES = MAX_MESSAGE_BYTES + 1024
"""The first is for a packed message, and the other two for what it unpacks to."""
T = TypeVar("T")


class RelayKey(NamedTuple):
    """Opens one show's subjects. NATS knows its two halves as a user and a password."""

    code: str
    """The end of the crowd's link, which is no secret."""
    secret: str

    @classmethod
    def new(cls) -> Self:
        return cls(new_secret(CODE_LENGTH), new_secret(SECRET_LENGTH))

    @classmethod
    def find(cls, pasted: str) -> Self | None:
        """The key in some text, whatever its case, its dashes and the words around it."""
        halves = rf"{KEY_PREFIX}\W+([0-9A-Z]{{{CODE_LENGTH}}})\W+((?:[0-9A-Z]\s*){{{SECRET_LENGTH - 1}}}[0-9A-Z])\b"
        found = re.search(halves, pasted, re.IGNORECASE | re.ASCII)
        key = found and cls(as_issued(found[1]), as_issued(found[2]))
        return key if key and set(key.code + key.secret) <= set(ALPHABET) else None

    @property
    def text(self) -> str:
        return f"{KEY_PREFIX}-{self.code}-{self.secret}"

    def __repr__(self) -> str:
        return f"RelayKey({self.code})"


def down_subject(code: str, worker: str = ALL_WORKERS) -> str:
    """A key may publish only to these."""
    return f"show.{code}.down.{worker}"


def up_subject(code: str) -> str:
    """A key may subscribe only to this."""
    return f"show.{code}.up"


class Source(Struct, frozen=True, array_like=True):
    """Which controller a laptop speaks for."""

    show: Label
    """The same after a restart and on a standby, and different for another log."""
    epoch: Count


class Beat(Message, frozen=True, tag="relay-beat"):
    """To all workers every `BEAT_SECONDS`, for as long as the laptop's controller is on air and answers."""

    run: Label
    number: Count
    """Those of the last state that was sent, so that a worker notices one that was lost."""


class ClockAsked(Message, frozen=True, tag="relay-clock-asked"):
    """From each worker once a second."""

    worker: Label
    asked_at: Seconds
    """By the worker's own clock."""
    round_trip: Seconds | None = None
    """How long its last one took."""


class ClockTold(Message, frozen=True, tag="relay-clock-told"):
    """To that worker, at once. The time is in the envelope."""

    asked_at: Seconds


class Ended(Message, frozen=True, tag="relay-ended"):
    """To all workers: the show has closed or has left this relay, which drops all that it has of it."""


class Down(Struct, frozen=True, array_like=True):
    source: Source
    time: Seconds
    """Show time as it was sent."""
    message: CrowdState | Receipt | CrowdFile | Beat | ClockTold | Ended


class Up(Struct, frozen=True, array_like=True):
    source: Source
    """The one that this worker follows. Any other laptop with the same key must leave the message alone."""
    message: Batch | WorkerReport | FileWanted | ClockAsked


_decode_down, _decode_up = msgspec.msgpack.Decoder(Down), msgspec.msgpack.Decoder(Up)


def pack(envelope: Down | Up) -> bytes:
    return zlib.compress(codec.encode(envelope), 3)


def unpack_down(payload: bytes) -> Down | None:
    """None if it is malformed or too large."""
    return _unpack(payload, MAX_DOWN_BYTES, _decode_down)


def unpack_up(payload: bytes) -> Up | None:
    return _unpack(payload, MAX_UP_BYTES, _decode_up)


def _unpack(payload: bytes, max_bytes: int, decoder: msgspec.msgpack.Decoder[T]) -> T | None:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(payload, max_bytes)
        return decoder.decode(data) if inflater.eof else None
    except (zlib.error, *codec.MALFORMED):
        return None
