"""The buzzers as the crew see them: a row for each seat and each device, and the set-up controls."""

from collections.abc import Iterator
from math import ceil

from showctl.controller.buzzers.assignment import Assignment
from showctl.controller.buzzers.binding import at_rest, in_play
from showctl.controller.buzzers.gate import Gate
from showctl.controller.buzzers.health import PHONE, BuzzerHealth
from showctl.controller.buzzers.readers import Readers
from showctl.controller.buzzers.wait import RaceWait
from showctl.controller.peers import Peer
from showctl.engine.commands.declaration import Button, Declaration
from showctl.engine.commands.services import BIND, STOP_BINDING, TEST_BUZZERS, UNBIND
from showctl.engine.lock import disabled_by_lock
from showctl.engine.show import Show
from showctl.protocol.actions import Action
from showctl.protocol.buzzers import KEYBOARD, Device
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Health, Row, Section

LIT_SECONDS = 1.0
HELP = "Assign buzzers asks each player in turn to press their button, and saves the buttons."


class BuzzerSection:
    def __init__(
        self,
        assignment: Assignment,
        readers: Readers,
        gate: Gate,
        health: BuzzerHealth,
        wait: RaceWait,
        show: Show,
        now: float,
    ) -> None:
        self._assignment, self._readers, self._gate, self._health, self._wait = assignment, readers, gate, health, wait
        self._show, self._game, self._now = show, show.game, now
        self._queue = [player for player in assignment.binding.queue if player in show.game.competitors]

    def build(self, viewer: Viewer) -> Section:
        seats = map(self._seat_row, self._game.competitors)
        devices = map(self._device_row, self._assignment.seating.hardware.values())
        return Section(
            "Buzzers",
            (*seats, *devices, *self._unlisted_rows(), *self._race_rows()),
            tuple(self._actions()),
            notice=self._notice(),
            help=HELP if viewer.role in BIND.roles else "",
            alarms=tuple(self._health.alarms.values()),
            objections=tuple(self._objections()),
        )

    def _seat_row(self, player: int) -> Row:
        name, sources = self._game.name(player), self._health.sources(player)
        phones = self._health.phones(player)
        detail = "; ".join(f"phone{_timing(phones[-1])}" if each == PHONE else str(each) for each in sources)
        health: Health = "good"
        if self._queue[:1] == [player]:
            health, detail = "waiting", "Waiting for a press"
        elif not sources:
            health, detail = "off", "No button"
        elif not any(map(self._health.works, sources)):
            health = "lost"
        elif not self._health.proved(player):
            health, detail = "unconfirmed", f"{detail}: not pressed yet"
        actions = [self._button(BIND, "Swap button" if sources else "Assign a button", name)]
        buttons = self._assignment.seating.buttons_of(self._game.seat(player))
        if not buttons or any(button.device != KEYBOARD for button in buttons):
            actions.append(self._button(UNBIND, "Use the keyboard", name))
        return Row(name, health, detail, lit=self._is_lit(player), actions=tuple(actions))

    def _device_row(self, device: Device) -> Row:
        state = self._readers.state(device)
        if state.trouble:
            needed = self._health.players_on(device)
            health: Health = "waiting" if self._health.awaited(device) else "lost" if needed else "off"
            return Row(device.name, health, state.trouble)
        peer = self._readers.holders[device.name].peer
        place = "on this machine" if peer.local else f"on {peer.hello.name}{_timing(peer)}"
        detail = f"{state.product or state.port or 'Connected'} {place}"
        return Row(device.name, "good", f"{detail}; {state.remark}" if state.remark else detail)

    def _unlisted_rows(self) -> Iterator[Row]:
        """What the readers have found while somebody is asked to press, and why any of it cannot be read."""
        for reader in self._readers.present.values():
            for name, state in reader.states.items():
                if name not in self._assignment.seating.hardware:
                    detail = state.trouble or "Not set up yet. Press one of its buttons to add it."
                    yield Row(state.product or state.kind, "off" if state.trouble else "waiting", detail)

    def _race_rows(self) -> Iterator[Row]:
        if wait := self._wait.seconds(self._game, self._game.competitors):
            yield Row("Wait for slow buzzers", detail=f"up to {ceil(wait * 100) * 10} ms for each buzz")
        ignored = self._health.ignored | {"repeated too fast": self._gate.dropped}
        if counts := [f"{count:,} {why}" for why, count in ignored.items() if count]:
            yield Row("Presses ignored", detail=", ".join(counts))

    def _actions(self) -> Iterator[Action]:
        locked = disabled_by_lock(self._show)
        if queue := self._queue:
            if rest := [self._game.name(player) for player in queue[1:]]:
                yield self._button(BIND, f"Skip {self._game.name(queue[0])}", *rest, primary=True)
            yield self._button(STOP_BINDING, "Stop", primary=True)
        elif self._assignment.testing:
            yield self._button(TEST_BUZZERS, "End the test", "off", primary=True)
        else:
            yield self._button(BIND, "Assign buzzers", disabled=locked)
            busy = "A clue is in play." if in_play(self._show) else locked
            yield self._button(TEST_BUZZERS, "Test the buzzers", "on", disabled=busy)

    def _button(
        self, command: Declaration[Show], label: str, *words: str, primary: bool = False, disabled: str = ""
    ) -> Action:
        return command.action(self._game, Button(label, words=words, group="setup", primary=primary), disabled)

    def _notice(self) -> str:
        if queue := self._queue:
            return f"{self._game.name(queue[0])}, press {'your' if at_rest(self._show) else 'your new'} button"
        if not self._assignment.testing:
            return ""
        pressed = [self._game.name(player) for player in self._game.competitors if self._is_lit(player)]
        if (stray := self._health.stray) and self._now - stray[1] < 2 * LIT_SECONDS:
            pressed.append(f"unassigned ({stray[0]})")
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
