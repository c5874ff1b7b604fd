"""The primary's side of a pair: it sends its log to the standby, and waits briefly for it."""

import asyncio
from itertools import islice

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.joining.access import Access
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.replies import Replies
from showctl.controller.service import Service
from showctl.engine.records import Record
from showctl.log.reader import LogReader
from showctl.log.rows import checksum, to_row
from showctl.protocol.base import Message
from showctl.protocol.following import AccessCopy, Follow, Row, Rows
from showctl.protocol.messages import Rejected
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row as StatusRow
from showctl.protocol.status import Section

WAIT_SECONDS = 0.2
SILENT_SECONDS = 1.5
ROWS_AT_ONCE = 500


class Leading(Service):
    messages = (Follow,)

    def __init__(
        self,
        live: LiveShow,
        log: CommitQueue,
        peers: Peers,
        replies: Replies,
        access: Access,
        clock: ShowClock,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._log, self._peers, self._replies = live, log, peers, replies
        self._access, self._clock = access, clock
        self._follower: Peer | None = None
        self._sent = 0
        """The last record that was sent. It is 0 until the standby's log has been compared with this one."""
        self._confirmed = 0
        self._checksums: dict[int, int] = {}
        """Of the rows that were sent and are not confirmed. A number alone could be a record of some other log."""
        self._in_step = False
        self._access_sent: AccessCopy | None = None
        self._catching_up: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._follower:
            self.left(self._follower)

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, Follow)
        show = self._live.show
        has_taken_over = message.show == show.id and message.epoch > show.epoch
        if peer.viewer.role != "standby" or has_taken_over or not self._accept(peer):
            return
        if self._checksums.get(message.seq) == message.checksum:
            self._confirm(message.seq)
        if self._confirmed == self._sent < show.seq and self._catching_up is None:
            self._catching_up = self.tasks.spawn("The standby could not be sent the log", self._catch_up(peer, message))

    def left(self, peer: Peer) -> None:
        if peer is self._follower:
            if self._catching_up:
                self._catching_up.cancel()
            self._follower = self._access_sent = self._catching_up = None
            self._sent = self._confirmed = 0
            self._go_on_alone()

    def published(self, record: Record) -> None:
        if self._follower and self._sent == record.seq - 1 and self._catching_up is None:
            self._send(self._follower, (to_row(record, self._live.show.plan),))
        if self._in_step:
            asyncio.get_running_loop().call_later(WAIT_SECONDS, self._stop_waiting, record.seq)

    def beat(self) -> None:
        if self._follower and (access := AccessCopy(self._access.copy_for_standby())) != self._access_sent:
            self._access_sent = access
            self._peers.send(self._follower, access)

    def section(self, viewer: Viewer) -> Section | None:
        partner = self._live.partner
        if partner is None:
            return None
        if self._in_step and not self._silent:
            return Section("Standby", (StatusRow(partner.host, "good", "Has every record"),))
        if self._silent:
            row, alarm = (
                StatusRow(partner.host, "lost", "Silent"),
                "The standby is silent. The show goes on without it.",
            )
        else:
            row, alarm = StatusRow(partner.host, "waiting", "Catching up"), "The standby is behind."
        return Section("Standby", (row,), alarms=(alarm,), objections=(alarm,))

    @property
    def _silent(self) -> bool:
        return self._follower is None or self._clock.now() - self._follower.heard > SILENT_SECONDS

    def _accept(self, peer: Peer) -> bool:
        """Makes this peer the standby, unless there is another that is not silent."""
        if peer is self._follower:
            return True
        if not self._silent:
            self._peers.reject(peer, Rejected("This show already has a standby."))
            return False
        if self._follower:
            self.left(self._follower)
        self._follower, self._checksums = peer, {}
        self.beat()
        return True

    def _confirm(self, seq: int) -> None:
        self._confirmed = seq
        self._checksums = {later: value for later, value in self._checksums.items() if later > seq}
        self._in_step |= seq == self._live.show.seq
        if self._in_step:
            self._replies.await_standby(seq)

    def _stop_waiting(self, seq: int) -> None:
        if self._in_step and self._confirmed < seq:
            self._go_on_alone()

    def _go_on_alone(self) -> None:
        self._in_step = False
        self._replies.await_standby(None)

    def _send(self, peer: Peer, rows: tuple[Row, ...]) -> None:
        self._sent = rows[-1][0]
        self._checksums.update((seq, checksum(body.encode())) for seq, _, body in rows)
        self._peers.send(peer, Rows(rows))

    async def _catch_up(self, peer: Peer, has: Follow) -> None:
        try:
            known = has.show == self._live.show.id and has.seq > 0
            rows = await self._rows(has.seq - 1) if known else ()
            if rows and checksum(rows[0][2].encode()) == has.checksum:
                self._sent, rows = has.seq, rows[1:]
                self._confirm(has.seq)
            else:
                rows = await self._rows(0)
            if rows:
                self._send(peer, rows)
        finally:
            if self._catching_up is asyncio.current_task():
                self._catching_up = None

    async def _rows(self, after: int) -> tuple[Row, ...]:
        """The next published rows, from the disk and then from memory."""
        unsaved, published = self._log.unsaved, self._live.show.seq
        last_on_disk = min(self._log.writer.committed, published)
        count = min(ROWS_AT_ONCE, max(0, last_on_disk - after))
        rows = await asyncio.to_thread(lambda: list(islice(LogReader(self._log.path).rows(after), count)))
        reached_end_of_disk = after + len(rows) >= last_on_disk
        if reached_end_of_disk:
            rows += [row for row in unsaved if after + count < row[0] <= published]
        return tuple(rows)
