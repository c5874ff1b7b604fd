"""The conversation that every client has with the controller."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.protocol.base import Message
from showctl.protocol.cues import Cue
from showctl.protocol.status import Section
from showctl.protocol.views import Summary, View

Label = Annotated[str, Meta(max_length=200)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]
"""Bounded, which also keeps out NaN."""


class Hello(Message, frozen=True, tag="hello"):
    """Repeated until heartbeats come. The key that it arrives on limits which role it may ask for."""

    role: Label
    name: Label = ""
    link: Label = ""
    """A browser's link token, relayed by the gateway."""
    device: Label = ""
    """Tells apart the browsers that use one link."""
    version: int = 1
    """The sender's `PROTOCOL_VERSION`, which its socket fills in. The first release sends none."""


class Echo(Message, frozen=True, tag="echo"):
    """The answer to each heartbeat, by which the controller measures this client's delay and clock."""

    beat: Seconds
    clock: Seconds
    """The client's own monotonic clock."""
    epoch: int = 0
    """The highest that the client has seen."""


class Order(Message, frozen=True, tag="order"):
    id: Annotated[str, Meta(min_length=1, max_length=64)]
    words: tuple[str, ...]
    run: Label
    beat: Seconds
    """The last heartbeat that the sender saw."""
    token: Label = ""


class Ask(Message, frozen=True, tag="ask"):
    """For the summary, which only the crew may have."""

    id: Label


class Goodbye(Message, frozen=True, tag="goodbye"):
    pass


class Endpoint(Struct, frozen=True):
    host: str
    port: int
    server_key: str


class Heartbeat(Message, frozen=True, tag="heartbeat"):
    run: str
    """New each time a controller starts."""
    show: str
    epoch: int
    time: float
    active: bool = True
    """False from a standby, and from a controller that has been replaced."""
    partner: Endpoint | None = None
    """The other controller of a pair."""
    version: int = 1
    """The controller's `PROTOCOL_VERSION`. The first release sends none, and checks none."""
    stopped_at: float | None = None
    """The show time at which play stopped, for a freeze or a silent primary. A view from no later is not running."""


class Viewed(Message, frozen=True, tag="view"):
    view: View


class Status(Message, frozen=True, tag="status"):
    """Sent to the crew when it changes."""

    sections: tuple[Section, ...]


class CuesFired(Message, frozen=True, tag="cues"):
    """Sent to outputs as it happens, and never again."""

    cues: tuple[Cue, ...]


class Reply(Message, frozen=True, tag="reply"):
    id: str
    refusal: str = ""
    seq: int = 0
    durable: bool = True
    """False while the log cannot be written."""
    confirmed: bool = False
    """A standby has it too."""
    summary: Summary | None = None


SeatStatus = Literal["", "waiting", "declined", "replaced"]


class Rejected(Message, frozen=True, tag="rejected"):
    """This client may not have the role that it asked for, or may have it no longer."""

    reason: str
    seat: SeatStatus = ""
    """Where a browser stands, if its link is good but another device has the seat."""


def version_mismatch(controller: int, client: int, part: str = "client") -> str:
    """Says which side to upgrade."""
    age, where = ("an older", f"the {part}'s") if client < controller else ("a newer", "the show's")
    return (
        f"The {part} has {age} showctl than the show (protocol {client}, against {controller}). "
        f"Upgrade showctl on {where} machine."
    )


ToController = Hello | Echo | Order | Ask | Goodbye
ToClient = Heartbeat | Viewed | Status | CuesFired | Reply | Rejected
