"""The primary's side of a pair: it sends its log to the standby, and waits briefly for it."""

import asyncio
from itertools import islice

from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.engine.records import Record
from showctl.log.reader import LogReader
from showctl.log.rows import checksum, to_row
from showctl.protocol.base import Message
from showctl.protocol.following import AccessCopy, Follow, Row, Rows
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row as StatusRow
from showctl.protocol.status import Section

WAIT_SECONDS = 0.2
SILENT_SECONDS = 1.5
ROWS_AT_ONCE = 500


class Leading(Service):
    messages = (Follow,)
    _follower: Peer | None = None
    _sent = 0
    """Nothing until the standby's log has been compared with this one."""
    _confirmed = 0
    _checksums: dict[int, int]
    """Of the rows that were sent and await its word. A number alone could be a record of some other log."""
    _in_step = False
    _entrusted: AccessCopy | None = None
    _catching_up: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._follower:
            self.left(self._follower)

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, Follow)
        show = self.controller.show
        has_taken_over = message.show == show.id and message.epoch > show.epoch
        if peer.viewer.role != "standby" or has_taken_over or not self._accept(peer):
            return
        if self._checksums.get(message.seq) == message.checksum:
            self._confirm(message.seq)
        if self._confirmed == self._sent < show.seq and self._catching_up is None:
            self._catching_up = asyncio.create_task(self._catch_up(peer, message))

    def left(self, peer: Peer) -> None:
        if peer is self._follower:
            if self._catching_up:
                self._catching_up.cancel()
            self._follower = self._entrusted = self._catching_up = None
            self._sent = self._confirmed = 0
            self._go_on_alone()

    def recorded(self, record: Record) -> None:
        if self._follower and self._sent == record.seq - 1 and self._catching_up is None:
            self._send(self._follower, (to_row(record, self.controller.show.plan),))
        if self._in_step:
            asyncio.get_running_loop().call_later(WAIT_SECONDS, self._stop_waiting, record.seq)

    def beat(self) -> None:
        if self._follower and (entrusted := AccessCopy(self.controller.access.entrust())) != self._entrusted:
            self._entrusted = entrusted
            self.controller.switchboard.send(self._follower, entrusted)

    def section(self, viewer: Viewer) -> Section | None:
        partner = self.controller.partner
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
        return self._follower is None or self.controller.clock.now() - self._follower.heard > SILENT_SECONDS

    def _accept(self, peer: Peer) -> bool:
        """There is one standby, and another may have its place only when it is silent."""
        if peer is self._follower:
            return True
        if not self._silent:
            self.controller.switchboard.reject(peer, "This show already has a standby.")
            return False
        if self._follower:
            self.left(self._follower)
        self._follower, self._checksums = peer, {}
        self.beat()
        return True

    def _confirm(self, seq: int) -> None:
        self._confirmed = seq
        self._checksums = {later: value for later, value in self._checksums.items() if later > seq}
        self._in_step |= seq == self.controller.show.seq
        if self._in_step:
            self.controller.orders.await_standby(seq)

    def _stop_waiting(self, seq: int) -> None:
        if self._in_step and self._confirmed < seq:
            self._go_on_alone()

    def _go_on_alone(self) -> None:
        self._in_step = False
        self.controller.orders.await_standby(None)

    def _send(self, peer: Peer, rows: tuple[Row, ...]) -> None:
        self._sent = rows[-1][0]
        self._checksums.update((seq, checksum(body.encode())) for seq, _, body in rows)
        self.controller.switchboard.send(peer, Rows(rows))

    async def _catch_up(self, peer: Peer, has: Follow) -> None:
        with self.controller.guard("The standby could not be sent the log"):
            known = has.show == self.controller.show.id and has.seq > 0
            rows = await self._rows(has.seq - 1) if known else ()
            if rows and checksum(rows[0][2].encode()) == has.checksum:
                self._sent, rows = has.seq, rows[1:]
                self._confirm(has.seq)
            else:
                rows = await self._rows(0)
            if rows:
                self._send(peer, rows)
        self._catching_up = None

    async def _rows(self, after: int) -> tuple[Row, ...]:
        """Those that still wait for the disk are among them."""
        log = self.controller.log
        waiting, committed = list(log.waiting), log.committed
        count = min(ROWS_AT_ONCE, max(0, committed - after))
        rows = await asyncio.to_thread(lambda: list(islice(LogReader(log.path).rows(after), count)))
        return (*rows, *(row for row in waiting if len(rows) == count < ROWS_AT_ONCE and row[0] > after + count))
