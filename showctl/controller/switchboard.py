"""Who is connected, and what each of them is sent."""

from typing import TYPE_CHECKING

from showctl.controller.peers import Peer
from showctl.controller.router import Arrival
from showctl.protocol import codec
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal
from showctl.protocol.messages import Ask, Echo, Goodbye, Heartbeat, Hello, Order, Rejected, Reply, Status, Viewed
from showctl.protocol.roles import Viewer

if TYPE_CHECKING:
    from showctl.controller.controller import Controller

FORGET_SECONDS = 15.0
VIEW_ORDER = ("output", "host", "scorekeeper", "producer", "player")
"""Those for whom a millisecond counts most come first."""


class Switchboard:
    def __init__(self, controller: "Controller") -> None:
        self._controller = controller
        self._peers: dict[bytes, Peer] = {}
        self.router = controller.open_router(self._arrive)

    @property
    def peers(self) -> list[Peer]:
        return list(self._peers.values())

    def send(self, peer: Peer, message: Message) -> None:
        self._send(peer, codec.encode(message))

    def reject(self, peer: Peer, reason: str) -> None:
        """Ends a peer's place in the show. It is asked again at its next hello."""
        self.send(peer, Rejected(reason))
        self._forget(peer)

    def publish(self) -> None:
        frames: dict[Viewer, bytes] = {}
        for peer in self.peers:
            if peer.viewer not in frames:
                frames[peer.viewer] = codec.encode(Viewed(self._controller.views.view(peer.viewer)))
            self._send(peer, frames[peer.viewer])

    def publish_status(self) -> None:
        statuses: dict[Viewer, Status] = {}
        for peer in self.peers:
            if peer.viewer.crew:
                if peer.viewer not in statuses:
                    statuses[peer.viewer] = self._controller.status(peer.viewer)
                if peer.status != statuses[peer.viewer]:
                    peer.status = statuses[peer.viewer]
                    self.send(peer, peer.status)

    def beat(self, heartbeat: Heartbeat) -> None:
        frame = codec.encode(heartbeat)
        for peer in self.peers:
            if heartbeat.time - peer.heard > FORGET_SECONDS:
                self._forget(peer)
            else:
                self._send(peer, frame)

    def _send(self, peer: Peer, frame: bytes) -> None:
        if self._peers.get(peer.route) is peer and not self.router.send(peer.route, frame):
            self._forget(peer)

    def _forget(self, peer: Peer) -> None:
        if self._peers.get(peer.route) is peer:
            del self._peers[peer.route]
            self._controller.soon(lambda: self._controller.each_service(lambda service: service.left(peer)))

    def _arrive(self, arrival: Arrival) -> None:
        with self._controller.guard("A message could not be handled"):
            peer = self._peers.get(arrival.route)
            if peer and peer.key != arrival.key:
                self._forget(peer)
                peer = None
            if isinstance(arrival.message, Hello):
                self._greet(arrival, arrival.message, peer)
            elif peer:
                peer.heard = self._controller.clock.now()
                self._hear(peer, arrival.message)
            else:
                self._controller.each_service(lambda service: service.stranger(arrival))

    def _greet(self, arrival: Arrival, hello: Hello, peer: Peer | None) -> None:
        controller = self._controller
        try:
            viewer = controller.access.admit(arrival.key, hello, controller.show)
        except Refusal as refusal:
            self.router.send(arrival.route, codec.encode(Rejected(str(refusal))))
            if peer:
                self._forget(peer)
            return
        now = controller.clock.now()
        if peer is None or peer.viewer != viewer or peer.hello != hello:
            if peer:
                self._forget(peer)
            local = controller.access.shares_clock(arrival.key, hello)
            peer = Peer(arrival.route, arrival.key, arrival.address, hello, viewer, local, now)
            self._peers = {each.route: each for each in sorted([*self.peers, peer], key=_view_order)}
        peer.heard, peer.status = now, None
        self.send(peer, controller.heartbeat())
        self.send(peer, Viewed(controller.views.view(viewer)))
        controller.each_service(lambda service: service.joined(peer))
        self.publish_status()

    def _hear(self, peer: Peer, message: Message) -> None:
        controller = self._controller
        match message:
            case Echo():
                peer.clock.sample(message.beat, message.clock, peer.heard)
                if message.epoch > controller.show.epoch:
                    controller.each_service(lambda service: service.heard_of_epoch(peer, message.epoch))
            case Order():
                controller.orders.take(peer, message)
            case Ask() if peer.viewer.crew:
                self.send(peer, Reply(message.id, seq=controller.show.seq, summary=controller.views.summary()))
            case Ask():
                self.send(peer, Reply(message.id, "Only the crew may ask for the state."))
            case Goodbye():
                self._forget(peer)
            case _:
                for service in controller.services:
                    if isinstance(message, service.messages):
                        service.receive(peer, message)


def _view_order(peer: Peer) -> int:
    role = peer.viewer.role
    return VIEW_ORDER.index(role) if role in VIEW_ORDER else len(VIEW_ORDER)
