"""Turns buttons into presses in show time."""

from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.engine.director import Origin
from showctl.engine.races import Press
from showctl.protocol.base import Message
from showctl.protocol.buzzers import KEYBOARD, ButtonsPressed, BuzzerKeys


class Buzzers(Service):
    messages = (ButtonsPressed,)

    def joined(self, peer: Peer) -> None:
        if peer.viewer.crew or peer.viewer.role == "output":
            self.controller.switchboard.send(peer, BuzzerKeys(tuple(self._keys())))

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, ButtonsPressed)
        controller = self.controller
        if not controller.is_fresh(message.run, message.beat):
            return
        if peer.viewer.player is not None:
            players = [peer.viewer.player]
        elif message.device == KEYBOARD and (peer.viewer.crew or peer.viewer.role == "output"):
            keys = self._keys()
            players = [keys[button] for button in message.buttons if button in keys]
        else:
            return
        now = controller.clock.now()
        stamp = controller.clock.of_local(message.stamp) if peer.local else peer.clock.show_time(message.stamp, now)
        presses = [Press(player, min(stamp, now), message.device) for player in players]
        controller.director.press(presses, Origin(peer.sender))
        controller.reschedule()

    def _keys(self) -> dict[str, int]:
        players = self.controller.show.game.competitors
        return {
            key: player for each in self.controller.rig.buzzer for key, player in zip(each.keys, players, strict=False)
        }
