"""Joins the controller's core together, and keeps its heartbeat. Only `assembly` and the process see all of it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from showctl.controller.announcer import Announcer
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.joining.access import Access
from showctl.controller.live_show import LiveShow
from showctl.controller.machine import Machine
from showctl.controller.media.library import Library
from showctl.controller.orders import Orders
from showctl.controller.peers import Peer, Peers
from showctl.controller.private_files import PrivateFiles
from showctl.controller.replies import Replies
from showctl.controller.router import Arrival
from showctl.controller.service import Service, Services
from showctl.controller.settings import Settings
from showctl.controller.status_sender import StatusSender
from showctl.controller.switchboard import Switchboard
from showctl.controller.view_sender import ViewSender
from showctl.engine.records import Record
from showctl.log.recovery import Recovered
from showctl.log.writer import CLOSING_SECONDS
from showctl.protocol.base import HEARTBEAT_SECONDS

RACE_FAILED = "The buzz order could not be decided. The crew's consoles show why."
LAST_REPLY_SECONDS = 2.0
"""The longest wait for clients to read their last replies."""


class Controller:
    def __init__(
        self, settings: Settings, recovered: Recovered, active: bool, announcer: Announcer, machine: Machine
    ) -> None:
        self.finished = asyncio.Event()
        self.alarms = alarms = machine.alarms(announcer)
        self.clock = clock = machine.clock(recovered.time)
        self.log = log = CommitQueue(machine.rescue(settings), recovered.history, announcer, alarms)
        self.live = live = LiveShow(recovered.show, active, clock, log, alarms)
        self.files = PrivateFiles(alarms)
        self.access = access = Access(settings.port, clock, self.files)
        access.open(recovered.show.id)
        self._router = machine.open_router(settings, access)
        self.peers = peers = Peers(self._router)
        self.services = services = Services(peers, alarms)
        self.library = library = Library(live, settings, alarms)
        self.views = views = ViewSender(live, log, peers, clock, library, alarms)
        self.status = status = StatusSender(live, peers, services)
        self.replies = replies = Replies(live, log, peers, views, clock)
        replies.replace_answers(recovered.answered)
        self.orders = orders = Orders(live, services, replies, status, alarms)
        self._switchboard = Switchboard(live, peers, access, services, orders, replies, views, status, clock, alarms)

        live.record_decided.connect(lambda record: services.each(lambda service: service.decided(record)))
        log.commit_began.connect(views.prepare)
        live.record_published.connect(lambda record: services.each(lambda service: service.published(record)))
        live.views_changed.connect(self._tell_clients)
        live.timer_failed.connect(lambda: replies.refuse_undecided(RACE_FAILED))
        live.cues_released.connect(lambda: services.each(lambda service: service.cues_released()))
        library.changed.connect(views.update_files)
        library.judged.connect(views.update_slides)
        clock.was_set.connect(peers.reset_clocks)
        peers.left.connect(self._report_leaving)

    async def start(self, services: Sequence[Service]) -> None:
        """Publishes the record of a restart first, so that the services begin from it and cue nothing twice.

        One of a pair that has restarted also waits until it knows whether it runs the show.
        """
        await self.live.until_published()
        for service in services:
            await self.services.start(service)
        if self.live.is_undecided:
            await self._serve_while(lambda: self.live.is_undecided)

    async def serve(self) -> None:
        """Takes messages and sends heartbeats until `finished` is set."""
        await self._serve_while(lambda: True)

    async def _serve_while(self, condition: Callable[[], bool]) -> None:
        if not self.live.watches_for_freezes:
            self.live.notice_freeze()
            self.live.watches_for_freezes = True
            self._router.listen(self._deliver)
        while condition() and not self.finished.is_set():
            self._beat()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.finished.wait(), HEARTBEAT_SECONDS)

    def _deliver(self, arrival: Arrival) -> None:
        self.live.notice_freeze()
        self._switchboard.deliver(arrival)

    async def close(self) -> None:
        """Takes no more messages, sends the cues and replies of what has been decided, and closes the log."""
        self._switchboard.closed = True
        self.live.notice_freeze()
        self.live.watches_for_freezes = False
        self.live.cancel_timer()
        await self.live.until_published()
        await self._until_replies_are_read()
        await self.services.stop(list(self.services))
        self.orders.tasks.cancel()
        await self.live.until_published()
        self.live.cancel_timer()
        self._router.close()
        self.log.close()
        await self.files.until_saved(CLOSING_SECONDS)

    async def _until_replies_are_read(self) -> None:
        """A client loses what it has not read when the socket closes. An echo shows that it has read up to a beat."""
        heartbeat = self.live.heartbeat()
        for peer in self.peers:
            if peer.has_unread_reply:
                self.peers.send(peer, heartbeat)
        deadline = self.clock.now() + LAST_REPLY_SECONDS
        while self.clock.now() < deadline and any(peer.has_unread_reply for peer in self.peers):
            await asyncio.sleep(0.01)

    def _tell_clients(self, records: Sequence[Record]) -> None:
        self.views.publish(records)
        self.status.publish_if_wanted()
        self.replies.accept_records(records)

    def _report_leaving(self, peer: Peer) -> None:
        # A failed send can make a peer leave in the middle of a service's own work.
        asyncio.get_running_loop().call_soon(self.services.each, lambda service: service.left(peer))

    def _beat(self) -> None:
        self.live.notice_freeze()
        self.peers.send_heartbeat(self.live.heartbeat())
        self.live.save_time()
        self.services.each(lambda service: service.beat())
        self.views.catch_up(self.clock.now())
        self.status.publish()
