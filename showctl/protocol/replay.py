"""Where a replay has got to. It takes `replay play`, `pause`, `seek SEQ`, `step N` and `speed X`."""

from msgspec import Struct

from showctl.protocol.base import Message


class Chapter(Struct, frozen=True):
    seq: int
    time: float
    label: str
    sender: str
    correction: bool
    """An undo, a redo or the like."""


class ReplayOpened(Message, frozen=True, tag="replay-opened"):
    """Sent to each of the crew as they join."""

    title: str
    records: int
    duration: float
    chapters: tuple[Chapter, ...]
    """Every step, undo and redo."""
    damage: str


class ReplayMoved(Message, frozen=True, tag="replay-moved"):
    seq: int
    time: float
    wall: float
    playing: bool
    speed: float


ToClient = ReplayOpened | ReplayMoved
