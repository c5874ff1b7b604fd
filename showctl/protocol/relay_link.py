"""What passes between the controller and its relay link, besides the crowd's own messages."""

from msgspec import Struct

from showctl.protocol.base import Message
from showctl.protocol.crowd_wire import Count
from showctl.protocol.messages import Seconds

MAX_RELAY_WORKERS = 128


class RelayAccess(Struct, frozen=True):
    """One show's place on a relay."""

    link: str
    """The crowd's: the relay's address and the first half of the key."""
    secret: str = ""
    """The other half. It is empty on a computer where the key has not been pasted."""

    @property
    def address(self) -> str:
        return self.link.rpartition("/")[0]

    @property
    def short_address(self) -> str:
        """As it would be typed."""
        return self.address.removeprefix("https://")

    @property
    def code(self) -> str:
        return self.link.rpartition("/")[2]

    def __repr__(self) -> str:
        return f"RelayAccess({self.link})"


class RelayWanted(Message, frozen=True, tag="relay-wanted"):
    """From the controller that runs the show, with every heartbeat."""

    access: RelayAccess | None


class RelayReport(Message, frozen=True, tag="relay-report"):
    """From the link, twice a second. It sums up the reports of the relay's workers."""

    link: str
    trouble: str = ""
    """Why the relay is not serving this show, as the crew are told. It is empty at first."""
    delay_seconds: Seconds | None = None
    """One way. None without a connection."""
    workers: Count = 0
    phones: Count = 0
    max_phones: Count | None = None
    test_seconds: Seconds | None = None
    test_trouble: str = ""
    """The result of the last test as a phone. Before the first, neither is set."""


class StateWanted(Message, frozen=True, tag="crowd-state-wanted"):
    """One of the relay's workers has missed a state."""


ToController = RelayReport | StateWanted
ToClient = RelayWanted
