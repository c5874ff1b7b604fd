"""How long a race waits for a press that may still be on its way."""

from collections.abc import Iterable, Mapping

from showctl.controller.buzzers.assignment import Assignment
from showctl.controller.buzzers.readers import SILENT_SECONDS, Readers
from showctl.controller.buzzers.seats import Seating
from showctl.controller.clock import ShowClock
from showctl.controller.peers import Peer, Peers
from showctl.controller.rig_file import RigFile
from showctl.engine.game import Game
from showctl.protocol.buzzers import KEYBOARD


class RaceWait:
    def __init__(
        self, assignment: Assignment, readers: Readers, peers: Peers, clock: ShowClock, rig_file: RigFile
    ) -> None:
        self._assignment, self._readers, self._peers = assignment, readers, peers
        self._clock, self._rig_file = clock, rig_file

    def seconds(self, game: Game, players: Iterable[int]) -> float:
        """For a race among these players."""
        seats = {player.person: player.seat for player in map(game.player, players)}
        delay = slowest_delay(seats, self._peers, self._assignment.seating, self._readers, self._clock.now())
        return min(delay, self._rig_file.rig.race.most_wait_ms / 1000)


def network_delay(peer: Peer) -> float:
    return 0 if peer.local else peer.clock.delay


def slowest_delay(
    seats: Mapping[int, int], peers: Iterable[Peer], seating: Seating, readers: Readers, now: float
) -> float:
    """In seconds, among the connected sources that serve these people, who are given with their seats."""
    devices = {button.device for button, seat in seating.seats.items() if seat in seats.values()}
    delays = [
        network_delay(peer)
        for peer in peers
        if now - peer.heard < SILENT_SECONDS
        and (peer.viewer.player in seats or (KEYBOARD in devices and peer.has_keyboard))
    ]
    held = {name: readers.holders[name] for name in devices if name in readers.holders}
    # A board's own lines come in order, so its cable matters only when it races something else.
    mixed = len(held) + len(delays) > 1
    for name, reader in held.items():
        cable = readers.state(seating.hardware[name]).delay_ms / 1000 if mixed else 0
        delays.append(network_delay(reader.peer) + cable)
    return max(delays, default=0)
