"""Turns buttons into presses in show time, and lets the crew say whose button is whose."""

from string import ascii_uppercase

from showctl.controller.alarms import Alarms
from showctl.controller.buzzers.assignment import Assignment
from showctl.controller.buzzers.binding import at_rest, in_play
from showctl.controller.buzzers.gate import Gate
from showctl.controller.buzzers.health import OSC, BuzzerHealth
from showctl.controller.buzzers.presses import Presses
from showctl.controller.buzzers.readers import Readers
from showctl.controller.buzzers.seats import Seating
from showctl.controller.buzzers.section import BuzzerSection
from showctl.controller.buzzers.wait import RaceWait
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.rig_file import RigFile
from showctl.controller.service import Handlers, Service
from showctl.controller.status_sender import StatusSender
from showctl.devices.buzzers.settings import DEFAULT_KEYS
from showctl.engine.commands.services import BIND, STOP_BINDING, TEST_BUZZERS, UNBIND
from showctl.engine.records import Pressed, Record
from showctl.protocol.base import Message
from showctl.protocol.buzzers import (
    KEYBOARD,
    ButtonsPressed,
    BuzzerKeys,
    DeviceButton,
    DevicesPressed,
    DevicesReported,
    DevicesWanted,
)
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section


class Buzzers(Service):
    messages = (ButtonsPressed, DevicesPressed, DevicesReported)

    def __init__(
        self,
        live: LiveShow,
        peers: Peers,
        status: StatusSender,
        clock: ShowClock,
        rig_file: RigFile,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._status, self._clock = live, peers, status, clock
        self._readers, self._gate = readers, gate = Readers(), Gate()
        self._assignment = assignment = Assignment(readers, live, clock, rig_file, alarms)
        self._health = BuzzerHealth(assignment, readers, gate, live, peers, clock, alarms)
        self._presses = Presses(assignment, readers, gate, self._health, live, clock, rig_file)
        self._wait = RaceWait(assignment, readers, peers, clock, rig_file)
        self._told: dict[Peer, Message] = {}
        self._lineup: object = None
        assignment.changed.connect(self._refresh)
        assignment.claimed.connect(self._show_claim)

    async def start(self) -> None:
        assignment, show = self._assignment, self._live.decided
        # After a takeover, this machine's rig knows nothing of the buttons that were bound on the other.
        if show.epoch > 1 and (logged := show.evening.setup.buzzer_devices) is not None:
            assignment.seating = Seating(logged)
        elif hardware := assignment.seating.hardware:
            assignment.log_seating(f"The buzzer devices are: {', '.join(hardware)}.")

    async def close(self) -> None:
        """Lets a binding that is being saved finish."""
        await self._assignment.saving.finish()

    def handlers(self) -> Handlers:
        assignment = self._assignment
        return {
            BIND: assignment.bind,
            UNBIND: assignment.unbind,
            STOP_BINDING: assignment.stop_binding,
            TEST_BUZZERS: assignment.test,
        }

    def joined(self, peer: Peer) -> None:
        self._told.pop(peer, None)
        if peer.viewer.role == "buzzers":
            self._readers.join(peer, self._clock.now())
        self._refresh()

    def left(self, peer: Peer) -> None:
        self._told.pop(peer, None)
        self._readers.leave(peer)
        self._refresh()

    def receive(self, peer: Peer, message: Message) -> None:
        if not self._live.active:
            return
        match message:
            case ButtonsPressed() | DevicesPressed():
                self._presses.take(peer, message)
                if self._assignment.testing:
                    self._status.publish()
            case DevicesReported() if peer.viewer.role == "buzzers":
                before = dict(self._readers.holders)
                self._readers.report(
                    peer, message.states, self._assignment.seating.hardware.values(), self._clock.now()
                )
                if self._readers.holders != before:
                    self.beat()

    def decided(self, record: Record) -> None:
        self._set_race_wait_seconds()

    def published(self, record: Record) -> None:
        show = self._live.show
        for event in record.events:
            if type(event) is Pressed and event.source[:3].upper() == OSC:
                self._health.saw(event.player, OSC, record.time)
        lineup = show.game.players, show.buzzers is None
        if lineup != self._lineup or (self._is_setting_up and record.step):
            self._lineup = lineup
            self._refresh()

    def beat(self) -> None:
        self._readers.drop_silent(self._clock.now())
        self._health.review()
        self._refresh()
        self._live.reschedule()

    def section(self, viewer: Viewer) -> Section | None:
        show, assignment = self._live.show, self._assignment
        if show.buzzers is None and not (assignment.seating.hardware or self._is_setting_up):
            return None
        section = BuzzerSection(
            assignment, self._readers, self._gate, self._health, self._wait, show, self._clock.now()
        )
        return section.build(viewer)

    @property
    def _is_setting_up(self) -> bool:
        return bool(self._assignment.binding.queue) or self._assignment.testing

    def _show_claim(self, player: int, button: DeviceButton) -> None:
        self._health.saw(player, button, self._clock.now())
        self.beat()
        self._status.publish_with(self._live.decided.seq)

    def _refresh(self) -> None:
        show = self._live.show
        self._assignment.expire()
        self._set_race_wait_seconds()
        keys = BuzzerKeys(self._keys(), self._key_owners())
        for peer in self._peers:
            if peer.has_keyboard:
                self._tell(peer, keys)
            elif peer in self._readers.present:
                searching = bool(self._assignment.binding.queue) and self._readers.on_duty(peer)
                testing = (self._assignment.testing or searching) and not in_play(show)
                devices = self._readers.share(peer, self._assignment.seating.hardware.values())
                self._tell(peer, DevicesWanted(devices, searching, testing))

    def _keys(self) -> tuple[str, ...]:
        """The keys that windows report as presses. Each is lost as a shortcut, so letters are offered only at rest."""
        show = self._live.show
        if show.buzzers is None and not self._is_setting_up:
            return ()
        keys = [button for button in self._assignment.seating.seats if button.device == KEYBOARD]
        if not self._assignment.binding.queue:
            return tuple(key.name for key in keys if self._assignment.seating.owner(key, show.game) is not None)
        offered = (*DEFAULT_KEYS, *(ascii_uppercase if at_rest(show) else ()), *(key.name for key in keys))
        return tuple({name.upper(): name for name in offered}.values())

    def _key_owners(self) -> tuple[tuple[str, str], ...]:
        show, seating = self._live.show, self._assignment.seating
        keys = (button for button in seating.seats if button.device == KEYBOARD and "buzz" in show.rules.stings)
        owners = ((key.name, seating.owner(key, show.game)) for key in keys)
        return tuple((key, show.game.name(player)) for key, player in owners if player is not None)

    def _tell(self, peer: Peer, message: Message) -> None:
        if self._told.get(peer) != message:
            self._told[peer] = message
            self._peers.send(peer, message)

    def _set_race_wait_seconds(self) -> None:
        show, seconds = self._live.decided, 0.0
        if show.buzzers and show.buzzers.state == "open":
            seconds = self._wait.seconds(show.game, show.buzzers.eligible)
        self._live.director.race_wait_seconds = seconds
