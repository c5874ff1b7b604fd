"""OSC traffic, for those of the crew who ask to watch it."""

from typing import Literal

from showctl.protocol.base import Message


class WatchTraffic(Message, frozen=True, tag="watch-traffic"):
    """It holds until this client leaves."""

    routine: bool = False
    """Also pings, their answers, and fade progress."""


class Traffic(Message, frozen=True, tag="traffic"):
    wall: float
    direction: Literal["in", "out"]
    party: str
    """A desk's name, or a sender's address."""
    message: str
    outcome: str = ""


ToController = WatchTraffic
ToClient = Traffic
