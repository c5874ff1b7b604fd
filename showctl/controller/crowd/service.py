"""Connects the crowd's workers to the show: states go down, batches come up, and the crew see how it is going."""

import asyncio
from collections.abc import Sequence
from functools import partial

from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.crowd.addresses import CrowdAddresses
from showctl.controller.crowd.batches import Batches
from showctl.controller.crowd.files import PhoneFiles
from showctl.controller.crowd.intake import Intake
from showctl.controller.crowd.news import News
from showctl.controller.crowd.scenes import crowd_of
from showctl.controller.crowd.scores import response_of
from showctl.controller.crowd.seats import seats_notice
from showctl.controller.crowd.section import crowd_section
from showctl.controller.joining.access import Access
from showctl.controller.joining.invitations import poster
from showctl.controller.live_show import LiveShow
from showctl.controller.media.library import Library
from showctl.controller.parts.supervisor_pipes import SERVE_CROWD
from showctl.controller.peers import Peer, Peers
from showctl.controller.relay.limits import RelayLimits, with_possible_stamps
from showctl.controller.relay.section import set_relay_action
from showctl.controller.relay.service import is_relay_link
from showctl.controller.relay.withholding import state_for_relay
from showctl.controller.replies import Replies
from showctl.controller.rig_file import RigFile
from showctl.controller.service import Service
from showctl.controller.settings import Settings
from showctl.controller.view_sender import ViewSender
from showctl.engine.crowd.state import Asked
from showctl.engine.records import Record
from showctl.protocol import codec
from showctl.protocol.base import Message
from showctl.protocol.crowd_wire import Batch, FileWanted, TableLinks, TableLinksWanted, WorkerReport
from showctl.protocol.following import Follow
from showctl.protocol.relay_link import RelayReport, StateWanted
from showctl.protocol.roles import CROWD_ROLES, Viewer
from showctl.protocol.status import Section

ADAPTER_CHECK_SECONDS = 5
SILENT_BEATS = 16
ABSENT_BEATS = 40
"""Heartbeats are counted, and not seconds, so that the controller's own freeze is not blamed on a worker."""
FAILED = "The crowd could not be served"


class CrowdService(Service):
    """It runs on a standby too, whose worker is then ready for the phones at a takeover."""

    messages = (Batch, WorkerReport, FileWanted, TableLinksWanted, Follow, RelayReport, StateWanted)

    def __init__(
        self,
        live: LiveShow,
        log: CommitQueue,
        peers: Peers,
        views: ViewSender,
        replies: Replies,
        access: Access,
        library: Library,
        clock: ShowClock,
        rig_file: RigFile,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._views, self._replies, self._clock = live, peers, views, replies, clock
        self._rig_file, self._settings, self._announcer = rig_file, settings, announcer
        self._addresses = CrowdAddresses(access, rig_file, settings)
        self._files = PhoneFiles(lambda file: library.files.locate(file))
        self._news = News(live, self._addresses, self._files, clock)
        intake = Intake(live, clock, self._share)
        self._batches = Batches(live, log, peers, replies, intake, self._news, alarms, self._tell_soon)
        self._reports: dict[str, tuple[WorkerReport, Peer, int]] = {}
        """Each worker's latest, with the number of the heartbeat before it."""
        self._relay_phones = 0
        self._relay_limits = RelayLimits(crowd_of(live.show).plan.limit)
        self._beats = self._served_at = 0
        self._posted_link = ""
        self._is_telling_due = self._is_closed = False

    async def start(self) -> None:
        await self._addresses.look_at_adapters()
        self._review_addresses()
        self._posted_link = self._addresses.link if self._settings.restarted else ""
        self._tell()
        self._live.views_changed.connect(self._hear_of_records)
        self._replies.standby_moved.connect(self._tell_soon)
        for role in sorted(CROWD_ROLES):
            self.tasks.spawn(FAILED, self._batches.work(role))
        self.tasks.spawn("The networks could not be read", self._watch_adapters())

    async def close(self) -> None:
        self._is_closed = True
        await super().close()

    def receive(self, peer: Peer, message: Message) -> None:
        if not self._has_crowd:
            return
        match peer.viewer.role, message:
            case "relay", _ if is_relay_link(peer) and self._addresses.relay:
                self._hear_relay(peer, message)
            case "crowd", Batch() if self._takes_batches:
                self._batches.receive(peer, message)
            case "crowd", WorkerReport():
                self._reports[message.worker] = message, peer, self._beats
                if message.needs_state:
                    self.joined(peer)
            case "crowd", FileWanted():
                self.tasks.spawn(FAILED, self._send_file(peer, message.name))
            case "producer", TableLinksWanted():
                teams = crowd_of(self._live.show).plan.teams
                self._peers.send(peer, TableLinks({team.name: self._addresses.table_link(team) for team in teams}))
            case "standby", Follow() if self._live.active:
                self._addresses.keep(message.crowd_origin)

    def joined(self, peer: Peer) -> None:
        if peer.viewer.role == "crowd":
            self._peers.send(peer, self._news.whole)
        elif is_relay_link(peer):
            self._peers.send(peer, state_for_relay(self._news.whole))

    def left(self, peer: Peer) -> None:
        if is_relay_link(peer):
            self._relay_phones = 0
        self._batches.forget(peer)
        self._reports = {name: each for name, each in self._reports.items() if each[1] is not peer}

    def beat(self) -> None:
        self._beats += 1
        if self._beats == 1 and self._settings.autoplay != "fast":
            self._announcer.say(f"{SERVE_CROWD}{self._addresses.port}")
        self._reports = {name: each for name, each in self._reports.items() if self._beats - each[2] < SILENT_BEATS}
        if self._reports or not self._live.active or self._settings.autoplay == "fast":
            self._served_at = self._beats
        if self._beats - self._served_at == ABSENT_BEATS:
            self.alarms.announce(self._alarm())
        self._review_addresses()
        self._tell()
        if self._live.active and self._posted_link != self._addresses.link and self._settings.autoplay != "fast":
            self._posted_link = self._addresses.link
            self.tasks.spawn("The crowd's link could not be printed", self._post_link())

    def section(self, viewer: Viewer) -> Section | None:
        if not (self._live.active and self._has_crowd):
            return None
        show, reports = self._live.show, [each[0] for each in self._reports.values()]
        addresses, rig, settings = self._addresses, self._rig_file.rig, self._settings
        actions = () if addresses.relay else (set_relay_action(show.game),)
        notice = seats_notice(show, self._batches.relay_guests, {peer.viewer.player for peer in self._peers})
        alarm, relay_phones = self._alarm(), self._relay_phones
        return crowd_section(show, reports, addresses, rig, settings, alarm, relay_phones, actions, notice)

    @property
    def _has_crowd(self) -> bool:
        return self._live.show.evening.crowd is not None and not self._is_closed

    @property
    def _takes_batches(self) -> bool:
        return self._live.active and self._news.whole.on_air

    def _hear_relay(self, peer: Peer, message: Message) -> None:
        limits = self._relay_limits
        match message:
            case Batch() if self._takes_batches and limits.admits(message):
                self._batches.receive(peer, with_possible_stamps(message, self._clock.now()))
            case StateWanted() if limits.states.admits():
                self.joined(peer)
            case FileWanted() if limits.files.admits():
                self.tasks.spawn(FAILED, self._send_file(peer, message.name))
            case RelayReport():
                self._relay_phones = message.phones

    def _alarm(self) -> str:
        if self._beats - self._served_at < ABSENT_BEATS:
            return ""
        who = "guests on the local link" if self._addresses.relay else "guests"
        return (
            f"The crowd server is not running, so {who} cannot join or answer. "
            f"It may be starting. If this lasts, check that no other program is using port {self._addresses.port}."
        )

    def _hear_of_records(self, records: Sequence[Record]) -> None:
        self._news.note(records)
        self._tell_soon()

    def _tell_soon(self) -> None:
        """After the stage has had its cues, views and replies."""
        if not self._is_telling_due:
            self._is_telling_due = True
            self.alarms.guard_soon(FAILED, self._tell)

    def _tell(self) -> None:
        """Receipts follow the state, so that a worker knows the question that each is about."""
        self._is_telling_due, run = False, self._news.whole.run
        if not self._has_crowd:
            return
        if state := self._news.take():
            frame = codec.encode(state)
            for peer in self._peers:
                if peer.viewer.role == "crowd":
                    self._peers.send_encoded(peer, frame)
                elif is_relay_link(peer):
                    self._peers.send(peer, state_for_relay(state))
        if run != self._news.whole.run:
            self._batches.forget()
        self._batches.send_receipts()

    def _share(self, asked: Asked, guest: int) -> None:
        crowd = crowd_of(self._live.decided)
        team = crowd.entrant(guest)
        if response := response_of(asked, team, crowd.guest(guest).name):
            self._live.when_published(partial(self._news.note_shared, crowd.plan.teams[team - 1].name, response))

    def _review_addresses(self) -> None:
        if self._live.active:
            self._addresses.keep()
        self._views.set_crowd_link(self._addresses.link)
        setup, addresses = self._news.whole.setup, self._addresses
        if setup and (setup.code, setup.branding.origins) != (addresses.code, addresses.origins):
            self._news.note_addresses()

    async def _watch_adapters(self) -> None:
        while self._settings.lan:
            await asyncio.sleep(ADAPTER_CHECK_SECONDS)
            with self.alarms.guard("The networks could not be read"):
                await self._addresses.look_at_adapters()

    async def _post_link(self) -> None:
        link, is_for_phones = self._addresses.link, self._settings.lan or self._addresses.relay
        text = await asyncio.to_thread(poster, [("Crowd", link)]) if is_for_phones else f"Crowd: {link}"
        self._announcer.say(text)

    async def _send_file(self, peer: Peer, name: str) -> None:
        self._peers.send(peer, await self._files.read(name))
