"""Passes OSC traffic to whoever is watching it."""

import time

from showctl.controller.alarms import Alarms
from showctl.controller.peers import Peer, Peers
from showctl.devices.osc.wire import Osc
from showctl.protocol.traffic import Traffic
from showctl.rate_limits import Throttle

LINES_PER_SECOND = 200


class Watchers:
    def __init__(self, peers: Peers, alarms: Alarms) -> None:
        self.watching: dict[Peer, bool] = {}
        """With whether each wants the routine messages too."""
        self._peers, self._alarms = peers, alarms
        self._throttle = Throttle(LINES_PER_SECOND)
        self._lines: list[tuple[Traffic, bool]] = []

    def sent(self, party: str, message: Osc, routine: bool) -> None:
        if self.watching:
            self._queue(Traffic(time.time(), "out", party, str(message)), routine)

    def heard(self, wall: float, party: str, message: Osc | str, outcome: str, routine: bool = False) -> None:
        """Passes on a message that came in. `wall` is when it came, which puts it ahead of the cues that it caused."""
        if self.watching:
            self._queue(Traffic(wall, "in", party, str(message), outcome), routine and not outcome)

    def _queue(self, traffic: Traffic, routine: bool) -> None:
        if self._throttle.admits((traffic.direction, routine)):
            if not self._lines:
                self._alarms.guard_soon("The OSC traffic could not be passed on", self._flush)
            self._lines.append((traffic, routine))

    def _flush(self) -> None:
        lines, self._lines = self._lines, []
        for traffic, routine in sorted(lines, key=lambda line: (line[0].wall, line[0].direction)):
            for peer, everything in list(self.watching.items()):
                if everything or not routine:
                    self._peers.send(peer, traffic)
