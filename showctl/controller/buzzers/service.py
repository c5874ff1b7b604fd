"""Turns buttons into presses in show time, and lets the crew say whose button is whose."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING

from msgspec import structs

from showctl.controller.buzzers.binding import Binding, at_rest, in_play
from showctl.controller.buzzers.gate import Gate
from showctl.controller.buzzers.health import OSC, BuzzerHealth
from showctl.controller.buzzers.presses import Presses
from showctl.controller.buzzers.readers import Readers
from showctl.controller.buzzers.seats import Seating, devices_of, free_name, recall
from showctl.controller.buzzers.section import BuzzerSection
from showctl.controller.buzzers.wait import slowest_delay
from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.devices.buzzers.settings import DEFAULT_KEYS, MAX_DEVICE_NAME_CHARACTERS
from showctl.engine.director import Origin
from showctl.engine.lock import require_unlocked
from showctl.engine.records import Pressed, Record
from showctl.errors import Unusable
from showctl.protocol.base import Message
from showctl.protocol.buzzers import (
    KEYBOARD,
    SEARCHABLE,
    ButtonsPressed,
    BuzzerKeys,
    Device,
    DeviceButton,
    DevicesPressed,
    DevicesReported,
    DevicesWanted,
)
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section

if TYPE_CHECKING:
    from showctl.controller.controller import Controller


class Buzzers(Service):
    verbs = frozenset({"bind", "unbind", "stop-binding", "test-buzzers"})
    messages = (ButtonsPressed, DevicesPressed, DevicesReported)

    def __init__(self, controller: "Controller") -> None:
        super().__init__(controller)
        self.seating = Seating(())
        self.readers, self.binding, self.gate = Readers(), Binding(), Gate()
        self.health = BuzzerHealth(self)
        self.testing = False
        self._presses = Presses(self)
        self._told: dict[Peer, Message] = {}
        self._lineup: object = None

    async def start(self) -> None:
        controller = self.controller
        # After a takeover, this machine's rig knows nothing of the buttons that were bound on the other.
        logged = recall(controller.settings.log_path, controller.show.plan) if controller.show.epoch > 1 else None
        self.seating = logged or Seating(devices_of(controller.rig.buzzer))
        if self.seating.hardware and not logged:
            self._log_seating(f"The buzzer devices are: {', '.join(self.seating.hardware)}.")

    async def close(self) -> None:
        """A binding that is being saved is left to finish."""
        await asyncio.gather(*self.tasks)

    def owner(self, button: DeviceButton) -> int | None:
        players, seat = self.controller.show.game.players, self.seating.seats.get(button, 0)
        return players[seat - 1].id if 0 < seat <= len(players) and players[seat - 1].competes else None

    def wait_for(self, players: Sequence[int]) -> float:
        """In seconds, in a race among these players."""
        controller = self.controller
        seats = {player: controller.show.game.seat(player) for player in players}
        delay = slowest_delay(seats, controller.peers, self.seating, self.readers, controller.clock.now())
        return min(delay, controller.rig.race.most_wait_ms / 1000)

    def command(self, command: Command, origin: Origin) -> Awaitable[None] | None:
        show, saving = self.controller.show, None
        self.controller.require_active()
        if command.verb == "bind":
            self.binding.begin(show, command.words, self.controller.clock.now())
            self.testing = False
        elif command.verb == "unbind":
            player = show.game.competitor(*command.arguments("PLAYER..."))
            self.binding.stop()
            saving = self._give(player, self.seating.free_key(show.game.seat(player), len(show.game.players)))
        elif command.verb == "stop-binding":
            command.arguments()
            self.binding.stop()
        else:
            self._test(command.arguments("[on|off]")[0].casefold() or "on")
        self._refresh()
        return saving

    def claim(self, peer: Peer, owners: Mapping[DeviceButton | str, int | None]) -> bool:
        """Gives the button to the player who was asked to press, if there is one and they may have it."""
        if not self.binding.queue or len(owners) > 1:
            return False
        [(button, owner)] = owners.items()
        player, now = self.binding.queue[0], self.controller.clock.now()
        if not isinstance(button, DeviceButton):
            # A phone is its player's already.
            if owner == player and not in_play(self.controller.show):
                self.binding.advance(now)
            return False
        if not self.binding.may_take(self.controller.show, owner):
            return False
        if button.device != KEYBOARD:
            if (device := self._identify(peer, button.device)) is None:
                return False
            self.seating = self.seating.with_device(device)
            self.readers.holders[device.name] = self.readers.present[peer]
            button = DeviceButton(device.name, button.name)
        self.binding.advance(now)
        self.health.saw(player, button, now)
        self._give(player, button)
        self.beat()
        self.controller.switchboard.publish_status()
        return True

    def joined(self, peer: Peer) -> None:
        self._told.pop(peer, None)
        if peer.viewer.role == "buzzers":
            self.readers.join(peer, self.controller.clock.now())
        self._refresh()

    def left(self, peer: Peer) -> None:
        self._told.pop(peer, None)
        self.readers.leave(peer)
        self._refresh()

    def receive(self, peer: Peer, message: Message) -> None:
        if not self.controller.active:
            return
        match message:
            case ButtonsPressed() | DevicesPressed():
                self._presses.take(peer, message)
            case DevicesReported() if peer.viewer.role == "buzzers":
                before = dict(self.readers.holders)
                self.readers.report(peer, message.states, self.seating.hardware.values(), self.controller.clock.now())
                if self.readers.holders != before:
                    self.beat()

    def recorded(self, record: Record) -> None:
        show = self.controller.show
        for event in record.events:
            if type(event) is Pressed and event.source[:3].upper() == OSC:
                self.health.saw(event.player, OSC, record.time)
        lineup = show.game.players, show.buzzers is None
        if lineup != self._lineup or ((self.testing or self.binding.queue) and record.step):
            self._lineup = lineup
            self._refresh()
        else:
            self._set_race_wait_seconds()

    def beat(self) -> None:
        self.readers.drop_silent(self.controller.clock.now())
        self.health.review()
        self._refresh()
        self.controller.reschedule()

    def section(self, viewer: Viewer) -> Section | None:
        if self.controller.show.buzzers is None and not (self.seating.hardware or self.binding.queue or self.testing):
            return None
        return BuzzerSection(self, viewer.role in self.roles).build()

    def _test(self, word: str) -> None:
        if word not in ("on", "off"):
            raise Refusal("Write it as: test-buzzers [on|off]")
        if word == "on":
            require_unlocked(self.controller.show)
            if in_play(self.controller.show):
                raise Refusal("The buzzers cannot be tested while a clue is in play. Hold the show first.")
            self.binding.stop()
        self.testing = word == "on"

    def _identify(self, peer: Peer, name: str) -> Device | None:
        """With what will find it again. One that the rig does not list gets a name."""
        if (state := self.readers.present[peer].states.get(name)) is None or state.kind == "keyboard":
            return None
        machine = "" if peer.local else peer.hello.name
        known = (
            each
            for each in self.seating.hardware.values()
            if (each.kind, each.port) == (state.kind, state.port) and self.readers.holds(peer, each.name)
        )
        device = self.seating.hardware.get(name) or next(known, None)
        device = device or Device(free_name(state.kind, self.seating.devices), state.kind)
        if device.kind in SEARCHABLE:
            product = state.product[:MAX_DEVICE_NAME_CHARACTERS] if device.kind == "joystick" else ""
            device = structs.replace(device, port=state.port, product=device.product or product)
        return structs.replace(device, machine=device.machine or machine)

    def _give(self, player: int, button: DeviceButton) -> Awaitable[None]:
        game = self.controller.show.game
        self.seating = self.seating.bound(game.seat(player), button)
        self._log_seating(f"{game.name(player)}'s buzzer is now {button}.")
        return self.spawn(self._save(self.seating))

    def _log_seating(self, text: str) -> None:
        self.controller.director.note(Origin("controller"), self.seating.noted(text))

    async def _save(self, seating: Seating) -> None:
        try:
            await self.controller.rewrite_rig(seating.save)
        except Unusable as error:
            self.controller.alarm(f"The new button works, but will be forgotten at a restart. {error}")

    def _refresh(self) -> None:
        show = self.controller.show
        self.binding.expire(show, self.controller.clock.now())
        self.testing = self.testing and not in_play(show)
        self._set_race_wait_seconds()
        keys = BuzzerKeys(self._keys())
        for peer in self.controller.peers:
            if peer.has_keyboard:
                self._tell(peer, keys)
            elif peer in self.readers.present:
                searching = bool(self.binding.queue) and self.readers.on_duty(peer)
                testing = (self.testing or searching) and not in_play(show)
                devices = self.readers.share(peer, self.seating.hardware.values())
                self._tell(peer, DevicesWanted(devices, searching, testing))

    def _keys(self) -> tuple[str, ...]:
        """A key that a window reports is lost to it as a shortcut, so letters are offered only at rest."""
        show = self.controller.show
        if show.buzzers is None and not (self.binding.queue or self.testing):
            return ()
        keys = [button for button in self.seating.seats if button.device == KEYBOARD]
        if not self.binding.queue:
            return tuple(key.name for key in keys if self.owner(key) is not None)
        offered = (*DEFAULT_KEYS, *(ascii_uppercase if at_rest(show) else ()), *(key.name for key in keys))
        return tuple({name.upper(): name for name in offered}.values())

    def _tell(self, peer: Peer, message: Message) -> None:
        if self._told.get(peer) != message:
            self._told[peer] = message
            self.controller.switchboard.send(peer, message)

    def _set_race_wait_seconds(self) -> None:
        buzzers = self.controller.show.buzzers
        self.controller.director.race_wait_seconds = (
            self.wait_for(buzzers.eligible) if buzzers and buzzers.state == "open" else 0
        )
