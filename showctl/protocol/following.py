"""How a standby follows the log."""

from typing import Any

from showctl.protocol.base import Message
from showctl.protocol.messages import Label

Row = tuple[int, int, str]
"""A record as the log keeps it: its number, its format's version, and its JSON."""


class Follow(Message, frozen=True, tag="follow"):
    """Says how much the standby has on its disk, which also confirms it."""

    show: Label
    seq: int
    epoch: int
    """That of its last record."""
    port: int
    server_key: Label
    again: bool = False
    """Asks for everything after `seq`, whatever has been sent already."""


class Rows(Message, frozen=True, tag="rows"):
    rows: tuple[Row, ...]
    head: int
    """The primary's last record."""
    start_over: bool = False
    """The standby's log is not a beginning of this one."""


class Entrusted(Message, frozen=True, tag="entrusted"):
    """Who may connect. It is kept out of the log, which people pass around."""

    access: dict[str, Any]


ToController = Follow
ToClient = Rows | Entrusted
