"""Passes OSC traffic to whoever is watching it."""

import time
from typing import TYPE_CHECKING, Literal

from showctl.controller.peers import Peer
from showctl.devices.osc.throttle import Throttle
from showctl.protocol.traffic import Traffic

if TYPE_CHECKING:
    from showctl.controller.controller import Controller

LINES_PER_SECOND = 200


class Watchers:
    def __init__(self, controller: "Controller") -> None:
        self.peers: dict[Peer, bool] = {}
        """With whether each wants the routine messages too."""
        self._controller = controller
        self._throttle = Throttle(LINES_PER_SECOND)

    def tell(
        self, direction: Literal["in", "out"], party: str, message: object, outcome: str = "", routine: bool = False
    ) -> None:
        watching = [peer for peer, everything in self.peers.items() if everything or not routine]
        if watching and self._throttle.admits((direction, routine)):
            traffic = Traffic(time.time(), direction, party, str(message), outcome)
            for peer in watching:
                self._controller.switchboard.send(peer, traffic)
