"""Tells the gateway which links are real, so that other people's wrong ones never keep a guest out."""

from showctl.controller.alarms import Alarms
from showctl.controller.joining.access import Access
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Service
from showctl.protocol.joining import LinksIssued, link_digest


class IssuedLinks(Service):
    def __init__(self, peers: Peers, access: Access, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._peers, self._access = peers, access
        self._told: dict[Peer, frozenset[str]] = {}

    def joined(self, peer: Peer) -> None:
        self._told.pop(peer, None)
        self.beat()

    def left(self, peer: Peer) -> None:
        self._told.pop(peer, None)

    def beat(self) -> None:
        links = frozenset(self._access.admissions.links)
        for peer in self._peers:
            if peer.viewer.role == "gateway" and self._told.get(peer) != links:
                self._told[peer] = links
                self._peers.send(peer, LinksIssued(frozenset(map(link_digest, links))))
