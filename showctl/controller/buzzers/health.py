"""What is known of each seat's buzzer and each device, and what is wrong with them."""

from collections import Counter
from collections.abc import Iterator

from showctl.controller.alarms import Alarms
from showctl.controller.buzzers.assignment import Assignment
from showctl.controller.buzzers.gate import Gate
from showctl.controller.buzzers.readers import SILENT_SECONDS, Readers
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.engine.records import Noted
from showctl.protocol.buzzers import KEYBOARD, Device, DeviceButton

PHONE, OSC = "phone", "OSC"
OPENING_SECONDS = 6.0
"""For a reader to start, and a board to restart when its port is opened."""


class BuzzerHealth:
    def __init__(
        self,
        assignment: Assignment,
        readers: Readers,
        gate: Gate,
        live: LiveShow,
        peers: Peers,
        clock: ShowClock,
        alarms: Alarms,
    ) -> None:
        self._assignment, self._readers, self._gate = assignment, readers, gate
        self._live, self._peers, self._clock, self._alarms = live, peers, clock, alarms
        self._began = self._clock.now()
        self._proved: set[tuple[int, DeviceButton | str]] = set()
        self._connected: dict[str, bool] = {}
        self.pressed: dict[int, float] = {}
        """When each player last pressed."""
        self.ignored: Counter[str] = Counter()
        self.stray: tuple[DeviceButton | str, float] | None = None
        """The last press of a button that no player has."""
        self.alarms: dict[tuple[str, object], str] = {}
        """By cause, so that one whose wording changes is not raised again."""

    def saw(self, player: int | None, source: DeviceButton | str, now: float) -> None:
        if player is None:
            self.ignored["from buttons with no player"] += 1
            self.stray = source, now
        else:
            self._proved.add((player, source))
            self.pressed[player] = now

    def phones(self, player: int) -> list[Peer]:
        now = self._clock.now()
        person = self._live.show.game.player(player).person
        return [peer for peer in self._peers if peer.viewer.player == person and now - peer.heard < SILENT_SECONDS]

    def sources(self, player: int) -> list[DeviceButton | str]:
        """All that can press for this player, but for the key of one who has something better."""
        buttons = self._assignment.seating.buttons_of(self._live.show.game.seat(player))
        sources: list[DeviceButton | str] = [*([each for each in buttons if each.device != KEYBOARD] or buttons)]
        if self.phones(player):
            sources.append(PHONE)
        if (player, OSC) in self._proved:
            sources.append(OSC)
        return sources

    def proved(self, player: int) -> bool:
        return any((player, source) in self._proved and self.works(source) for source in self.sources(player))

    def works(self, source: DeviceButton | str) -> bool:
        if isinstance(source, str) or source.device == KEYBOARD:
            return True
        return source.device in self._readers.holders and not self._is_stuck(source)

    def awaited(self, device: Device) -> bool:
        """It has not been seen yet, but it is too soon to call it missing."""
        return device.name not in self._connected and self._clock.now() - self._began < OPENING_SECONDS

    def players_on(self, device: Device) -> list[int]:
        seating, game = self._assignment.seating, self._live.show.game
        owners = (seating.owner(DeviceButton(device.name, name), game) for name in device.buttons)
        return [player for player in owners if player is not None]

    def review(self) -> None:
        """Announces and logs each alarm once, and each device as it connects."""
        for device in self._assignment.seating.hardware.values():
            self._follow(device)
        before, self.alarms = self.alarms, dict(self._troubles())
        for cause, text in self.alarms.items():
            if cause not in before:
                self._alarms.announce(text)
                self.note(text)

    def note(self, text: str) -> None:
        if self._live.active:
            self._live.note(Noted("buzzers", text))

    def _follow(self, device: Device) -> None:
        state, was = self._readers.state(device), self._connected.get(device.name)
        if state.trouble:
            if was:
                self._connected[device.name] = False
        elif not was:
            self._connected[device.name] = True
            self.note(f"Buzzer device '{device.name}' is {'connected' if was is None else 'back'}.")
            if was is not None and state.guessed:
                self._proved = {each for each in self._proved if getattr(each[1], "device", "") != device.name}
                self._alarms.add(
                    f"Buzzer device '{device.name}' is back, but may have changed places with one like it. "
                    "Check who has which button."
                )

    def _is_stuck(self, button: DeviceButton) -> bool:
        device = self._assignment.seating.hardware.get(button.device)
        return device is not None and button.name in self._readers.state(device).stuck

    def _troubles(self) -> Iterator[tuple[tuple[str, object], str]]:
        game, now = self._live.show.game, self._clock.now()
        for device in self._assignment.seating.hardware.values():
            trouble, players = self._readers.state(device).trouble, self.players_on(device)
            if trouble and players and not self.awaited(device):
                how = "disconnected" if device.name in self._connected else "missing"
                yield (
                    ("lost", device.name),
                    f"Buzzer device '{device.name}' is {how} ({game.names(players)}). {trouble}",
                )
        for player in game.competitors:
            name = game.name(player)
            for button in self._assignment.seating.buttons_of(game.seat(player)):
                if self._is_stuck(button):
                    yield ("stuck", button), f"{name}'s button is stuck down ({button}). Free it, or swap it."
                elif self._gate.floods(button, now):
                    yield ("flood", button), f"{name}'s button is firing by itself and is ignored ({button}). Swap it."
            if self._gate.floods(player, now):
                yield ("flood", player), f"{name}'s phone is pressing faster than a finger can, and is ignored."
