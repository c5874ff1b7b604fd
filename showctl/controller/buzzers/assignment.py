"""Lets the crew say whose button is whose, and test it. Each change is logged, and saved to the rig."""

from collections.abc import Awaitable, Sequence

from msgspec import structs

from showctl.controller.alarms import Alarms, Tasks
from showctl.controller.buzzers.binding import Binding, in_play
from showctl.controller.buzzers.readers import Readers
from showctl.controller.buzzers.seats import Seating, devices_of, free_name
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer
from showctl.controller.rig_file import RigFile
from showctl.controller.signals import Signal
from showctl.devices.buzzers.settings import MAX_DEVICE_NAME_CHARACTERS
from showctl.engine.director import Origin
from showctl.engine.lock import require_unlocked
from showctl.engine.records import BuzzersSeated
from showctl.errors import Unusable
from showctl.protocol.buzzers import KEYBOARD, SEARCHABLE, Device, DeviceButton
from showctl.protocol.commands import Refusal


class Assignment:
    def __init__(self, readers: Readers, live: LiveShow, clock: ShowClock, rig_file: RigFile, alarms: Alarms) -> None:
        self.seating = Seating(devices_of(rig_file.rig.buzzer))
        self.binding = Binding()
        self.testing = False
        self.changed: Signal[[]] = Signal()
        self.claimed: Signal[[int, DeviceButton]] = Signal()
        """A player has taken a button by pressing it."""
        self.saving = Tasks(alarms)
        self._readers, self._live, self._clock, self._rig_file, self._alarms = readers, live, clock, rig_file, alarms

    def bind(self, origin: Origin, players: Sequence[str]) -> None:
        self.binding.begin(self._live.decided, players, self._clock.now())
        self.testing = False
        self.changed.emit()

    def unbind(self, origin: Origin, player: int) -> Awaitable[None]:
        game = self._live.decided.game
        self.binding.stop()
        saving = self._give(player, self.seating.free_key(game.seat(player), game.players[-1].seat))
        self.changed.emit()
        return saving

    def stop_binding(self, origin: Origin) -> None:
        self.binding.stop()
        self.changed.emit()

    def test(self, origin: Origin, position: str) -> None:
        if position != "off":
            require_unlocked(self._live.decided)
            if in_play(self._live.decided):
                raise Refusal("The buzzers cannot be tested while a clue is in play. Hold the show first.")
            self.binding.stop()
        self.testing = position != "off"
        self.changed.emit()

    def expire(self) -> None:
        """Ends a binding that has waited too long, and a test once a clue is in play."""
        self.binding.expire(self._live.decided, self._clock.now())
        self.testing = self.testing and not in_play(self._live.decided)

    def claim(self, peer: Peer, button: DeviceButton | str, owner: int | None) -> bool:
        """Gives the button to the player who was asked to press, if there is one and they may have it."""
        if not self.binding.queue:
            return False
        player, show, now = self.binding.queue[0], self._live.decided, self._clock.now()
        if not isinstance(button, DeviceButton):
            # A phone is its player's already.
            if owner == player and not in_play(show):
                self.binding.advance(now)
            return False
        if not self.binding.may_take(show, owner):
            return False
        if button.device != KEYBOARD:
            if (device := self._identify(peer, button.device)) is None:
                return False
            self.seating = self.seating.with_device(device)
            self._readers.holders[device.name] = self._readers.present[peer]
            button = DeviceButton(device.name, button.name)
        self.binding.advance(now)
        self._give(player, button)
        self.claimed.emit(player, button)
        return True

    def log_seating(self, text: str) -> None:
        self._live.note(BuzzersSeated(self.seating.devices, text))

    def _identify(self, peer: Peer, name: str) -> Device | None:
        """The device that a reader calls `name`, with what will find it again. One that the rig lacks gets a name."""
        if (state := self._readers.present[peer].states.get(name)) is None or state.kind == "keyboard":
            return None
        machine = "" if peer.local else peer.hello.name
        known = (
            each
            for each in self.seating.hardware.values()
            if (each.kind, each.port) == (state.kind, state.port) and self._readers.holds(peer, each.name)
        )
        device = self.seating.hardware.get(name) or next(known, None)
        device = device or Device(free_name(state.kind, self.seating.devices), state.kind)
        if device.kind in SEARCHABLE:
            product = state.product[:MAX_DEVICE_NAME_CHARACTERS] if device.kind == "joystick" else ""
            device = structs.replace(device, port=state.port, product=device.product or product)
        return structs.replace(device, machine=device.machine or machine)

    def _give(self, player: int, button: DeviceButton) -> Awaitable[None]:
        game = self._live.decided.game
        self.seating = self.seating.bound(game.seat(player), button)
        self.log_seating(f"{game.name(player)}'s buzzer is now {button}.")
        return self.saving.spawn("The new button could not be saved", self._save(self.seating))

    async def _save(self, seating: Seating) -> None:
        try:
            await self._rig_file.rewrite(seating.save)
        except Unusable as error:
            self._alarms.add(f"The new button works, but will be forgotten at a restart. {error}")
