"""Takes a press from any peer, finds whose it is, and enters it in the race in show time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from showctl.controller.buzzers.health import PHONE
from showctl.controller.peers import Peer
from showctl.devices.clock_map import Placed
from showctl.engine.director import Origin
from showctl.engine.races import Press, milliseconds
from showctl.protocol.base import HEARTBEAT_SECONDS
from showctl.protocol.buzzers import KEYBOARD, ButtonsPressed, DeviceButton, DevicesPressed

if TYPE_CHECKING:
    from showctl.controller.buzzers.service import Buzzers

Pressing = ButtonsPressed | DevicesPressed


class Presses:
    def __init__(self, buzzers: "Buzzers") -> None:
        self._buzzers, self._controller = buzzers, buzzers.controller

    def take(self, peer: Peer, message: Pressing) -> None:
        buzzers, controller = self._buzzers, self._controller
        now, show = controller.clock.now(), controller.show
        owners: dict[DeviceButton | str, int | None]
        if (player := peer.viewer.player) is not None:
            admitted = player in show.game.scores and buzzers.gate.admits(player, message.stamp, now, show)
            owners = {PHONE: player} if admitted else {}
        else:
            buttons = (
                each for each in self._buttons(peer, message) if buzzers.gate.admits(each, message.stamp, now, show)
            )
            owners = {button: buzzers.owner(button) for button in buttons}
        if not controller.is_fresh(message.run, message.beat):
            self._note_stale(owners)
        elif owners and not buzzers.claim(peer, owners):
            self._enter(peer, message, owners, now)

    def _buttons(self, peer: Peer, message: Pressing) -> Sequence[DeviceButton]:
        if isinstance(message, DevicesPressed):
            readers = self._buzzers.readers
            return [button for button in message.buttons if readers.may_press(peer, button.device)]
        has_keys = message.device == KEYBOARD and peer.has_keyboard
        return [DeviceButton(KEYBOARD, key) for key in message.buttons] if has_keys else []

    def _enter(self, peer: Peer, message: Pressing, owners: dict[DeviceButton | str, int | None], now: float) -> None:
        controller, health = self._controller, self._buzzers.health
        stamp, uncertainty = self._place(peer, message, now)
        uncertainty_ms = milliseconds(uncertainty + message.uncertainty_ms / 1000)
        presses = []
        for source, player in owners.items():
            health.saw(player, source, now)
            if player is not None:
                presses.append(Press(player, stamp, _source_name(source), uncertainty_ms))
        controller.director.press(presses, Origin(presses[0].source if presses else peer.sender))
        controller.reschedule()
        if self._buzzers.testing:
            controller.switchboard.publish_status()

    def _place(self, peer: Peer, message: Pressing, now: float) -> Placed:
        if peer.local:
            # Whatever held it up, it was captured about when its sender had the heartbeat that it names.
            stamp = max(self._controller.clock.of_local(message.stamp), message.beat - HEARTBEAT_SECONDS)
            return Placed(min(stamp, now), 0)
        stamp, uncertainty = peer.clock.place(message.stamp, now, self._controller.rig.race.most_wait_ms / 1000)
        return Placed(min(round(stamp, 6), now), uncertainty)

    def _note_stale(self, owners: dict[DeviceButton | str, int | None]) -> None:
        health, game = self._buzzers.health, self._controller.show.game
        for source, player in owners.items():
            health.ignored["from before a break in the link"] += 1
            if player is not None:
                health.note(f"A press by {game.name(player)} ({source}) was held up on its way, and did not count.")


def _source_name(source: DeviceButton | str) -> str:
    return KEYBOARD if isinstance(source, DeviceButton) and source.device == KEYBOARD else str(source)
