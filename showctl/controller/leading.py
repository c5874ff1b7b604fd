"""The primary's side of a pair: it sends its log to the standby, and waits briefly for it."""

import asyncio
from itertools import islice

from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.engine.records import Record
from showctl.log.reader import LogReader
from showctl.log.rows import checksum, to_row
from showctl.protocol.base import Message
from showctl.protocol.following import Entrusted, Follow, Row, Rows
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row as StatusRow
from showctl.protocol.status import Section

WAIT_SECONDS = 0.2
SILENT_SECONDS = 1.5
ROWS_AT_ONCE = 500


class Leading(Service):
    messages = (Follow,)
    _follower: Peer | None = None
    _sent: int | None = None
    """None until the standby's log has been compared with this one."""
    _confirmed = 0
    _in_step = False
    _entrusted: Entrusted | None = None
    _catching_up: asyncio.Task[None] | None = None
    _deadline: asyncio.TimerHandle | None = None

    async def close(self) -> None:
        if self._follower:
            self.left(self._follower)

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, Follow)
        controller = self.controller
        if peer.viewer.role != "standby" or (
            message.show == controller.show.id and message.epoch > controller.show.epoch
        ):
            return
        if self._follower is not peer:
            if self._follower and not self._silent:
                controller.switchboard.reject(peer, "This show already has a standby.")
                return
            if self._follower:
                self.left(self._follower)
            self._follower = peer
            self.beat()
        if message.seq == self._sent or (self._sent is not None and self._confirmed < message.seq < self._sent):
            self._confirm(message.seq)
        wanted = self._sent is None or self._confirmed == self._sent < controller.show.seq
        if wanted and self._catching_up is None:
            self._catching_up = asyncio.create_task(self._catch_up(peer, message))

    def left(self, peer: Peer) -> None:
        if peer is self._follower:
            if self._catching_up:
                self._catching_up.cancel()
            self._follower = self._sent = self._entrusted = self._catching_up = None
            self._confirmed = 0
            self._go_on_alone()

    def recorded(self, record: Record) -> None:
        if self._follower and self._sent == record.seq - 1 and self._catching_up is None:
            self._send(self._follower, (to_row(record, self.controller.show.plan),))
        if self._in_step and self._deadline is None:
            self._deadline = asyncio.get_running_loop().call_later(WAIT_SECONDS, self._go_on_alone)

    def beat(self) -> None:
        if self._follower and (entrusted := Entrusted(self.controller.access.entrust())) != self._entrusted:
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

    def _confirm(self, seq: int) -> None:
        progress, self._confirmed = seq > self._confirmed, seq
        caught_up = seq == self.controller.show.seq
        self._in_step |= caught_up
        if self._deadline and progress:
            self._deadline.cancel()
            self._deadline = (
                None if caught_up else asyncio.get_running_loop().call_later(WAIT_SECONDS, self._go_on_alone)
            )
        if self._in_step:
            self.controller.orders.await_standby(seq)

    def _go_on_alone(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._in_step, self._deadline = False, None
        self.controller.orders.await_standby(None)

    def _send(self, peer: Peer, rows: tuple[Row, ...]) -> None:
        self._sent = rows[-1][0]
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
