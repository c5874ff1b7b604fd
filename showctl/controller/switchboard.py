"""Admits clients, and passes each message to the part of the controller that it is for."""

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.joining.access import Access
from showctl.controller.joining.requests import rejection
from showctl.controller.live_show import LiveShow
from showctl.controller.orders import Orders
from showctl.controller.peers import Peer, Peers
from showctl.controller.replies import Replies
from showctl.controller.router import Arrival
from showctl.controller.service import Services
from showctl.controller.status_sender import StatusSender
from showctl.controller.view_sender import ViewSender
from showctl.protocol.base import OLDEST_CLIENT_VERSION, PROTOCOL_VERSION, Message
from showctl.protocol.commands import Refusal
from showctl.protocol.messages import Ask, Echo, Goodbye, Hello, Order, Reply, version_mismatch
from showctl.protocol.roles import Viewer


class Switchboard:
    def __init__(
        self,
        live: LiveShow,
        peers: Peers,
        access: Access,
        services: Services,
        orders: Orders,
        replies: Replies,
        views: ViewSender,
        status: StatusSender,
        clock: ShowClock,
        alarms: Alarms,
    ) -> None:
        self.closed = False
        self._live, self._peers, self._access, self._services = live, peers, access, services
        self._orders, self._replies, self._views, self._status = orders, replies, views, status
        self._clock, self._alarms = clock, alarms

    def deliver(self, arrival: Arrival) -> None:
        peer = self._peers.at(arrival.route)
        if peer and isinstance(arrival.message, Echo):
            peer.echoed = arrival.message.beat
        if self.closed:
            if peer and isinstance(arrival.message, Goodbye):
                self._peers.forget(peer)
            return
        with self._alarms.guard("A message could not be handled"):
            if peer and peer.key != arrival.key:
                self._peers.forget(peer)
                peer = None
            if isinstance(arrival.message, Hello):
                self._greet(arrival, arrival.message, peer)
            elif peer:
                peer.heard = self._clock.now()
                self._hear(peer, arrival.message)
            else:
                self._services.each(lambda service: service.stranger(arrival))

    def _greet(self, arrival: Arrival, hello: Hello, peer: Peer | None) -> None:
        try:
            viewer = self._access.admit(arrival.key, hello, self._live.show)
            self._check_version(hello.version, viewer, arrival.address)
        except Refusal as refusal:
            self._peers.answer_stranger(arrival.route, rejection(refusal))
            if peer:
                self._peers.forget(peer)
            return
        now, known = self._clock.now(), peer
        if peer is None or peer.viewer != viewer or peer.hello != hello:
            if peer:
                self._peers.forget(peer)
            local = self._access.shares_clock(arrival.key, hello)
            peer = Peer(arrival.route, arrival.key, arrival.address, hello, viewer, local, now)
            self._peers.add(peer)
        peer.heard = now
        self._peers.send(peer, self._live.heartbeat())
        self._views.send(peer)
        self._services.each(lambda service: service.joined(peer))
        self._status.greet(peer, is_new=peer is not known)

    def _check_version(self, version: int, viewer: Viewer, address: str) -> None:
        if viewer.role == "standby" and version != PROTOCOL_VERSION:
            reason = version_mismatch(PROTOCOL_VERSION, version, "standby")
            # A standby of the first release that has a log does not show why it is refused.
            self._alarms.add(f"The standby at {address} cannot follow this show. {reason}")
            raise Refusal(reason)
        if not OLDEST_CLIENT_VERSION <= version <= PROTOCOL_VERSION:
            raise Refusal(version_mismatch(PROTOCOL_VERSION, version))

    def _hear(self, peer: Peer, message: Message) -> None:
        match message:
            case Echo():
                peer.clock.sample(message.beat, message.clock, peer.heard)
                if message.epoch > self._live.decided.epoch:
                    self._services.each(lambda service: service.heard_of_epoch(peer, message.epoch))
            case Order():
                self._orders.take(peer, message)
            case Ask() if peer.viewer.crew:
                self._replies.answer_with_summary(message.id, peer)
            case Ask():
                self._peers.send(peer, Reply(message.id, "Only the crew may ask for the state."))
            case Goodbye():
                self._peers.forget(peer)
            case _:
                for service in self._services:
                    if isinstance(message, service.messages):
                        service.receive(peer, message)
