"""The primary's side of a pair: it sends its log to the standby, and waits briefly for it."""

import asyncio

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.joining.access import Access
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.replies import Replies
from showctl.controller.service import Service
from showctl.engine.records import Record
from showctl.log.history import History
from showctl.protocol.base import Message
from showctl.protocol.following import AccessCopy, Follow, Mark, Row, Rows
from showctl.protocol.messages import Rejected
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row as StatusRow
from showctl.protocol.status import Section

WAIT_SECONDS = 0.2
SILENT_SECONDS = 1.5
ROWS_AT_ONCE = 500
REPEATS_BEFORE_RESENDING = 8
"""A standby confirms with each heartbeat. One that stays where it is has missed some rows."""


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
        self._repeats = 0
        self._has_been_heard = False
        self._logs_differ = False
        self._in_step = False
        self._access_sent: AccessCopy | None = None

    async def close(self) -> None:
        if self._follower:
            self.left(self._follower)

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, Follow)
        show = self._live.show
        has_taken_over = message.show == show.id and message.epoch > show.epoch
        if peer.viewer.role != "standby" or has_taken_over or not self._accept(peer):
            return
        self._has_been_heard = True
        is_beginning = message.show == show.id and self._log.history.has(Mark(message.seq, message.checksum))
        self._logs_differ = bool(message.seq) and not (is_beginning and message.seq <= show.seq)
        if self._logs_differ:
            # Whether to give up such a log is for the standby to judge, or a person.
            self._sent = self._confirmed = 0
            self._go_on_alone()
            return
        self._repeats = self._repeats + 1 if message.seq == self._confirmed < self._sent else 0
        if self._sent < message.seq or self._repeats >= REPEATS_BEFORE_RESENDING:
            self._sent, self._repeats = message.seq, 0
        self._confirm(message.seq)
        if self._confirmed == self._sent < show.seq:
            self._send_next(peer)

    def left(self, peer: Peer) -> None:
        if peer is self._follower:
            self._follower = self._access_sent = None
            self._sent = self._confirmed = 0
            self._go_on_alone()

    def published(self, record: Record) -> None:
        if self._follower and self._sent == record.seq - 1:
            self._send_next(self._follower)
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
            return Section("Standby", (StatusRow(partner.host, "good", "Has every step"),))
        if self._silent:
            row, alarm = StatusRow(partner.host, "lost", "Silent"), self._silence_alarm()
        elif self._logs_differ:
            row = StatusRow(partner.host, "waiting", "Has a different game")
            return Section("Standby", (row,), objections=("The standby has a different game.",))
        else:
            row, alarm = StatusRow(partner.host, "waiting", "Catching up"), "The standby is behind."
        return Section("Standby", (row,), alarms=(alarm,), objections=(alarm,))

    def _silence_alarm(self) -> str:
        if self._has_been_heard:
            return "The standby is silent. The show goes on without it."
        if self._live.took_over:
            return "This laptop has taken over, and runs the show. The other is silent."
        return (
            "The other laptop has not answered since this one started. "
            "If the show went on there, it has the newer game: start it before you play on."
        )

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
        self._follower = peer
        self.beat()
        return True

    def _confirm(self, seq: int) -> None:
        self._confirmed = seq
        self._in_step |= seq == self._live.show.seq
        if self._in_step:
            self._replies.await_standby(seq)

    def _stop_waiting(self, seq: int) -> None:
        if self._in_step and self._confirmed < seq:
            self._go_on_alone()

    def _go_on_alone(self) -> None:
        self._in_step = False
        self._replies.await_standby(None)

    def _send_next(self, peer: Peer) -> None:
        history = self._log.history
        rows = next_rows(history, self._sent, self._live.show.seq)
        after, self._sent = history.mark(self._sent) if self._sent else None, rows[-1][0]
        self._peers.send(peer, Rows(rows, after))


def next_rows(history: History, after: int, last: int) -> tuple[Row, ...]:
    """As many as one message takes."""
    return tuple(history.rows(after, min(last, after + ROWS_AT_ONCE)))
