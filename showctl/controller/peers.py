"""A connected client."""

from dataclasses import dataclass, field

from showctl.devices.clock_map import ClockMap
from showctl.protocol.base import SILENCE_SECONDS
from showctl.protocol.messages import Hello, Status
from showctl.protocol.roles import Viewer


@dataclass(eq=False)
class Peer:
    route: bytes
    key: str
    """Its public key, which says what it may be."""
    address: str
    hello: Hello
    viewer: Viewer
    local: bool
    """It runs on this machine, and so shares the controller's clock."""
    heard: float
    """The show time of its last message."""
    clock: ClockMap = field(default_factory=ClockMap)
    status: Status | None = None

    def is_lost(self, now: float) -> bool:
        """Silent for long enough to tell the crew."""
        return now - self.heard > 2 * SILENCE_SECONDS

    @property
    def has_keyboard(self) -> bool:
        """One of our windows, whose keys may be buzzers. A browser's never are."""
        return (self.viewer.crew or self.viewer.role == "output") and not self.hello.link

    @property
    def sender(self) -> str:
        """How the log names it."""
        role = self.viewer.role
        return f"{role} ({self.hello.name})" if self.hello.name and self.hello.name != role else role
