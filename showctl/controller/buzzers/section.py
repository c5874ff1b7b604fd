"""The buzzers as the crew see them: a row for each seat and each device, and the set-up controls."""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

from showctl.controller.buzzers.binding import at_rest, in_play
from showctl.controller.buzzers.health import PHONE
from showctl.controller.peers import Peer
from showctl.engine.lock import disabled_by_lock
from showctl.protocol.actions import Action
from showctl.protocol.buzzers import KEYBOARD, Device
from showctl.protocol.status import Health, Row, Section

if TYPE_CHECKING:
    from showctl.controller.buzzers.service import Buzzers

LIT_SECONDS = 1.0
HELP = "Set-up asks each player in turn for a press, and saves the buttons to the rig."


class BuzzerSection:
    def __init__(self, buzzers: "Buzzers", may_set_up: bool) -> None:
        self._buzzers, self._health, self._may_set_up = buzzers, buzzers.health, may_set_up
        self._show, self._game = buzzers.controller.show, buzzers.controller.show.game
        self._now = buzzers.controller.clock.now()

    def build(self) -> Section:
        seats = map(self._seat_row, self._game.competitors)
        devices = map(self._device_row, self._buzzers.seating.hardware.values())
        return Section(
            "Buzzers",
            (*seats, *devices, *self._unlisted_rows(), *self._race_rows()),
            tuple(self._actions()) if self._may_set_up else (),
            notice=self._notice(),
            help=HELP if self._may_set_up else "",
            alarms=tuple(self._health.alarms.values()),
            objections=tuple(self._objections()),
        )

    def _seat_row(self, player: int) -> Row:
        name, sources = self._game.name(player), self._health.sources(player)
        phones = self._health.phones(player)
        detail = "; ".join(f"phone{_timing(phones[-1])}" if each == PHONE else str(each) for each in sources)
        health: Health = "good"
        if self._buzzers.binding.queue[:1] == [player]:
            health, detail = "waiting", "Waiting for a press"
        elif not sources:
            health, detail = "off", "No button"
        elif not any(map(self._health.works, sources)):
            health = "lost"
        elif not self._health.proved(player):
            health, detail = "unconfirmed", f"{detail}: not pressed yet"
        actions = [Action(("bind", name), "Swap button" if sources else "Give a button", group="setup")]
        buttons = self._buzzers.seating.buttons_of(self._game.seat(player))
        if not buttons or any(button.device != KEYBOARD for button in buttons):
            actions.append(Action(("unbind", name), "Use the keyboard", group="setup"))
        return Row(name, health, detail, lit=self._is_lit(player), actions=tuple(actions) if self._may_set_up else ())

    def _device_row(self, device: Device) -> Row:
        state = self._buzzers.readers.state(device)
        if state.trouble:
            needed = self._health.players_on(device)
            health: Health = "waiting" if self._health.awaited(device) else "lost" if needed else "off"
            return Row(device.name, health, state.trouble)
        peer = self._buzzers.readers.holders[device.name].peer
        place = "on this machine" if peer.local else f"on {peer.hello.name}{_timing(peer)}"
        detail = f"{state.product or state.port or 'Connected'} {place}"
        return Row(device.name, "good", f"{detail}; {state.remark}" if state.remark else detail)

    def _unlisted_rows(self) -> Iterator[Row]:
        """What the readers have found while somebody is asked to press, and why any of it cannot be read."""
        for reader in self._buzzers.readers.present.values():
            for name, state in reader.states.items():
                if name not in self._buzzers.seating.hardware:
                    detail = state.trouble or "Not in the rig. Press one of its buttons to add it."
                    yield Row(state.product or state.kind, "off" if state.trouble else "waiting", detail)

    def _race_rows(self) -> Iterator[Row]:
        if wait := self._buzzers.wait_for(self._game.competitors):
            yield Row("Wait for slow sources", detail=f"up to {ceil(wait * 100) * 10} ms a race")
        ignored = self._health.ignored | {"from bounce or floods": self._buzzers.gate.dropped}
        if counts := [f"{count:,} {why}" for why, count in ignored.items() if count]:
            yield Row("Presses ignored", detail=", ".join(counts))

    def _actions(self) -> Iterator[Action]:
        locked = disabled_by_lock(self._show)
        if queue := self._buzzers.binding.queue:
            if rest := [self._game.name(player) for player in queue[1:]]:
                yield Action(("bind", *rest), f"Skip {self._game.name(queue[0])}", group="setup", primary=True)
            yield Action(("stop-binding",), "Stop", group="setup", primary=True)
        elif self._buzzers.testing:
            yield Action(("test-buzzers", "off"), "End the test", group="setup", primary=True)
        else:
            yield Action(("bind",), "Set up by pressing", group="setup", disabled=locked)
            busy = "A clue is in play." if in_play(self._show) else locked
            yield Action(("test-buzzers", "on"), "Test the buzzers", group="setup", disabled=busy)

    def _notice(self) -> str:
        if queue := self._buzzers.binding.queue:
            return f"{self._game.name(queue[0])}, press {'your' if at_rest(self._show) else 'your new'} button"
        if not self._buzzers.testing:
            return ""
        pressed = [self._game.name(player) for player in self._game.competitors if self._is_lit(player)]
        if (stray := self._health.stray) and self._now - stray[1] < 2 * LIT_SECONDS:
            pressed.append(f"nobody's ({stray[0]})")
        return f"Buzzer test: {', '.join(pressed) or 'press any button'}"

    def _objections(self) -> Iterator[str]:
        if self._show.buzzers is None:
            return
        unproved = [player for player in self._game.competitors if not self._health.proved(player)]
        for player in unproved:
            name, sources = self._game.name(player), self._health.sources(player)
            if not sources:
                yield f"{name} has no buzzer."
            elif not any(map(self._health.works, sources)):
                yield f"{name}'s buzzer is not working ({sources[0]})."
            elif self._game.phase == "titles":
                yield f"{name}'s buzzer has not been pressed ({' or '.join(map(str, sources))})."

    def _is_lit(self, player: int) -> bool:
        return self._now - self._health.pressed.get(player, float("-inf")) < LIT_SECONDS


def _timing(peer: Peer) -> str:
    trip = peer.clock.round_trip
    return "" if peer.local or trip is None else f" (±{max(1, trip * 500):.0f} ms)"
