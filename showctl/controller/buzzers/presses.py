"""Takes a press from any peer, finds whose it is, and enters it in the race in show time."""

from collections.abc import Sequence

from showctl.controller.buzzers.assignment import Assignment
from showctl.controller.buzzers.gate import Gate
from showctl.controller.buzzers.health import PHONE, BuzzerHealth
from showctl.controller.buzzers.readers import Readers
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer
from showctl.controller.rig_file import RigFile
from showctl.devices.clock_map import Placed
from showctl.engine.director import Origin
from showctl.engine.races import Press, milliseconds
from showctl.protocol.base import HEARTBEAT_SECONDS
from showctl.protocol.buzzers import KEYBOARD, ButtonsPressed, DeviceButton, DevicesPressed

Pressing = ButtonsPressed | DevicesPressed


class Presses:
    def __init__(
        self,
        assignment: Assignment,
        readers: Readers,
        gate: Gate,
        health: BuzzerHealth,
        live: LiveShow,
        clock: ShowClock,
        rig_file: RigFile,
    ) -> None:
        self._assignment, self._readers, self._gate, self._health = assignment, readers, gate, health
        self._live, self._clock, self._rig_file = live, clock, rig_file

    def take(self, peer: Peer, message: Pressing) -> None:
        now, show = self._clock.now(), self._live.decided
        owners: dict[DeviceButton | str, int | None]
        if peer.viewer.player is not None:
            player = show.game.played_by(peer.viewer.player)
            admitted = player in show.game.scores and self._gate.admits(player, message.stamp, now, show)
            owners = {PHONE: player} if admitted else {}
        else:
            buttons = (
                each for each in self._buttons(peer, message) if self._gate.admits(each, message.stamp, now, show)
            )
            owners = {button: self._assignment.seating.owner(button, show.game) for button in buttons}
        if not self._live.is_fresh(message.run, message.beat):
            self._note_stale(owners)
            return
        claimed = len(owners) == 1 and self._assignment.claim(peer, *next(iter(owners.items())))
        if owners and not claimed:
            self._enter(peer, message, owners, now)

    def _buttons(self, peer: Peer, message: Pressing) -> Sequence[DeviceButton]:
        if isinstance(message, DevicesPressed):
            return [button for button in message.buttons if self._readers.may_press(peer, button.device)]
        has_keys = message.device == KEYBOARD and peer.has_keyboard
        return [DeviceButton(KEYBOARD, key) for key in message.buttons] if has_keys else []

    def _enter(self, peer: Peer, message: Pressing, owners: dict[DeviceButton | str, int | None], now: float) -> None:
        stamp, uncertainty, late = self._place(peer, message, now)
        uncertainty_ms = milliseconds(uncertainty + message.uncertainty_ms / 1000)
        presses = []
        for source, player in owners.items():
            self._health.saw(player, source, now)
            if player is not None:
                presses.append(Press(player, stamp, _source_name(source), uncertainty_ms, milliseconds(late)))
        self._live.director.press(presses, Origin(presses[0].source if presses else peer.sender))
        self._live.reschedule()

    def _place(self, peer: Peer, message: Pressing, now: float) -> Placed:
        if peer.local:
            # Whatever held it up, it was captured about when its sender had the heartbeat that it names.
            made = self._clock.of_local(message.stamp)
            stamp = max(made, message.beat - HEARTBEAT_SECONDS)
            return Placed(min(stamp, now), 0, stamp - made)
        stamp, uncertainty, late = peer.clock.place(message.stamp, now, self._rig_file.rig.race.most_wait_ms / 1000)
        return Placed(min(round(stamp, 6), now), uncertainty, late)

    def _note_stale(self, owners: dict[DeviceButton | str, int | None]) -> None:
        health, game = self._health, self._live.decided.game
        for source, player in owners.items():
            health.ignored["from before a break in the connection"] += 1
            if player is not None:
                health.note(f"A press by {game.name(player)} ({source}) arrived too late, and did not count.")


def _source_name(source: DeviceButton | str) -> str:
    return KEYBOARD if isinstance(source, DeviceButton) and source.device == KEYBOARD else str(source)
