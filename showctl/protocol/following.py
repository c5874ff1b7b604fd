"""How a standby follows the log."""

from typing import Any

from msgspec import Struct

from showctl.protocol.base import Message
from showctl.protocol.messages import Label, Seconds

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
    crowd_origin: Label = ""
    """Where it would serve the crowd after a takeover."""


class Rows(Message, frozen=True, tag="rows"):
    """The next rows for a standby whose log ends at `after`, or the first for one that has no log."""

    rows: tuple[Row, ...]
    after: Mark | None = None


class LogSummary(Struct, frozen=True):
    show: Label
    epoch: int
    last: Mark
    last_play: Mark
    """The last record that must not be lost without asking."""
    play_epoch: int
    wall: Seconds
    """That record's epoch and time of day."""
    step: str
    scores: str


class Compare(Message, frozen=True, kw_only=True, tag="compare"):
    """What each controller of a pair tells the other, whether or not either runs the show."""

    server_key: Label
    run: Label
    count: int
    heard_run: Label
    heard_count: int
    """The last of these messages that the sender has had."""
    active: bool
    is_standby: bool
    """It was started by `showctl standby`."""
    epoch: int
    """The highest that it has heard of."""
    log: LogSummary
    has: tuple[Mark, ...]
    lacks: tuple[Mark, ...]
    """Which of the marks in the receiver's summary the sender's log has."""
    overrules: Mark | None
    """A person has chosen the sender's log over the one whose play ends here."""
    yields: Mark | None
    """A person has chosen the receiver's log over the sender's, whose play ends here."""


class FetchLog(Message, frozen=True, tag="fetch-log"):
    after: Mark


class LogPart(Message, frozen=True, tag="log-part"):
    """The rows that follow `after` or, if the sender's log has no such place, its first rows."""

    after: Mark
    rows: tuple[Row, ...]
    is_last: bool


class AccessCopy(Message, frozen=True, tag="entrusted"):
    """Who may connect. It is kept out of the log, which people pass around."""

    access: dict[str, Any]


ToController = Follow | Compare | FetchLog
ToClient = Rows | AccessCopy | Compare | LogPart
