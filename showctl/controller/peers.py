"""The connected clients."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from showctl.controller.router import Router
from showctl.controller.signals import Signal
from showctl.devices.clock_map import ClockMap
from showctl.protocol import codec
from showctl.protocol.base import SILENCE_SECONDS, Message
from showctl.protocol.messages import Heartbeat, Hello, Rejected, Status
from showctl.protocol.roles import Viewer
from showctl.protocol.views import View

FORGET_SECONDS = 15.0
VIEW_ORDER = ("host", "scorekeeper", "producer", "output", "player")
"""The crew come first, since a display that has its view takes a whole core to paint it."""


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
    view: View | None = None
    status: Status | None = None
    """The last of each that it was sent."""
    replied: float = -1.0
    echoed: float = -1.0
    """The show times of its last reply, and of the last heartbeat that it has echoed."""

    @property
    def has_unread_reply(self) -> bool:
        return self.echoed < self.replied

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


class Peers:
    def __init__(self, router: Router) -> None:
        self.left: Signal[[Peer]] = Signal()
        self._router = router
        self._by_route: dict[bytes, Peer] = {}

    def __iter__(self) -> Iterator[Peer]:
        """In `VIEW_ORDER`. A peer may leave meanwhile."""
        return iter(list(self._by_route.values()))

    @property
    def malformed_messages(self) -> int:
        return self._router.dropped

    def at(self, route: bytes) -> Peer | None:
        return self._by_route.get(route)

    def add(self, peer: Peer) -> None:
        self._by_route = {each.route: each for each in sorted([*self, peer], key=_view_order)}

    def forget(self, peer: Peer) -> None:
        if self.at(peer.route) is peer:
            del self._by_route[peer.route]
            self.left.emit(peer)

    def reject(self, peer: Peer, rejected: Rejected) -> None:
        """Ends a peer's place in the show. It is asked again at its next hello."""
        self.send(peer, rejected)
        self.forget(peer)

    def send(self, peer: Peer, message: Message) -> None:
        self.send_encoded(peer, codec.encode(message))

    def send_encoded(self, peer: Peer, frame: bytes) -> None:
        if self.at(peer.route) is peer and not self._router.send(peer.route, frame):
            self.forget(peer)

    def answer_stranger(self, route: bytes, message: Message) -> None:
        """Sends to a client that is not a peer."""
        self._router.send(route, codec.encode(message))

    def send_heartbeat(self, heartbeat: Heartbeat) -> None:
        """Also forgets those who have long been silent."""
        frame = codec.encode(heartbeat)
        for peer in self:
            if heartbeat.time - peer.heard > FORGET_SECONDS:
                self.forget(peer)
            else:
                self.send_encoded(peer, frame)

    def reset_clocks(self, now: float) -> None:
        """Starts every peer's clock estimate again, after show time has been set."""
        for peer in self:
            peer.heard, peer.clock, peer.replied = now, ClockMap(), -1.0


def _view_order(peer: Peer) -> int:
    role = peer.viewer.role
    return VIEW_ORDER.index(role) if role in VIEW_ORDER else len(VIEW_ORDER)
