"""How a standby follows the log."""

from typing import Any

from msgspec import Struct

from showctl.protocol.base import Message
from showctl.protocol.messages import Label

Row = tuple[int, int, str]
"""A record as the log keeps it: its number, its format's version, and its JSON."""


class Mark(Struct, frozen=True):
    """A place in one log. The number alone could be a record of a log that has diverged."""

    seq: int
    checksum: int


class Follow(Message, frozen=True, tag="follow"):
    """Says how much the sender has on its disk, which confirms it. A higher epoch says that it has taken over."""

    show: Label
    seq: int
    checksum: int
    """That of its last record."""
    epoch: int
    port: int
    server_key: Label


class Rows(Message, frozen=True, tag="rows"):
    rows: tuple[Row, ...]
    """Those that begin with the first record replace the standby's log, which is not a beginning of this one."""


class AccessCopy(Message, frozen=True, tag="entrusted"):
    """Who may connect. It is kept out of the log, which people pass around."""

    access: dict[str, Any]


ToController = Follow
ToClient = Rows | AccessCopy
