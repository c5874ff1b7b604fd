"""The log, the windows and the standing alarms, as the crew see them."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import suppress

from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Handlers, Service
from showctl.controller.status_sender import StatusSender
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import CLEAR_ALARMS
from showctl.engine.records import Record
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

MIN_FREE_MB = 200
MAX_COMMIT_MS = 50
DISK_CHECK_SECONDS = 10
EXPECTED = {"host": "No host console", "scorekeeper": "No scorekeeper console", "output": "No display"}


class Health(Service):
    def __init__(
        self,
        live: LiveShow,
        log: CommitQueue,
        peers: Peers,
        status: StatusSender,
        clock: ShowClock,
        announcer: Announcer,
        alarms: Alarms,
        *,
        has_crew: bool,
    ) -> None:
        super().__init__(alarms)
        self._live, self._log, self._peers, self._status = live, log, peers, status
        self._clock, self._announcer = clock, announcer
        self._free_mb: int | None = None
        self._trouble = ""
        self._expected = {role: absence for role, absence in EXPECTED.items() if has_crew or role != "host"}

    async def start(self) -> None:
        self.tasks.spawn("The log's disk could not be watched", self._watch_disk())

    def handlers(self) -> Handlers:
        return {CLEAR_ALARMS: lambda origin: self.alarms.standing.clear()}

    def published(self, record: Record) -> None:
        """Raises the alarm with the first record that is told before it is durable."""
        if self._log.trouble and not self._trouble:
            self.beat()
            self._status.publish_with(record.seq)

    def beat(self) -> None:
        before, self._trouble = self._trouble, self._log.trouble
        if self._trouble and self._trouble != before:
            self.alarms.announce(f"the log is not being saved: {self._trouble}")
        elif before and not self._trouble:
            self._announcer.warn("The log has caught up.")

    def section(self, viewer: Viewer) -> Section:
        alarms = list(self.alarms.standing)
        if trouble := self._log.trouble:
            alarms.insert(0, f"THE LOG IS NOT BEING SAVED ({trouble}). Play on, and keep the show open.")
        rows = [self._log_row(), *(self._peer_row(peer) for peer in self._peers if _is_window(peer))]
        if dropped := self._peers.malformed_messages:
            rows.append(Row("Malformed messages", detail=f"{dropped:,} dropped"))
        clear = CLEAR_ALARMS.action(self._live.show.game, Button("Clear the alarms", group="setup"))
        actions = (clear,) if self.alarms.standing else ()
        return Section("System", tuple(rows), actions, alarms=tuple(alarms), objections=tuple(self._objections()))

    def _commit_ms(self) -> float:
        return 1000 * self._log.usual_commit_seconds

    def _log_row(self) -> Row:
        log = self._log
        free = "" if self._free_mb is None else f", {self._free_mb / 1000:,.1f} GB free"
        timing = f", {self._commit_ms():.1f} ms to save" if log.writer.commit_seconds else ""
        return Row("Log", "lost" if log.trouble else "good", f"{log.path.name}{timing}{free}")

    def _peer_row(self, peer: Peer) -> Row:
        now = self._clock.now()
        label = peer.sender[0].upper() + peer.sender[1:]
        if peer.is_lost(now):
            return Row(label, "lost", f"Last heard {now - peer.heard:.0f} s ago")
        return Row(label, "good", "On this machine" if peer.local else peer.address)

    def _objections(self) -> Iterator[str]:
        present = {peer.viewer.role for peer in self._peers}
        yield from (f"{absence} is connected." for role, absence in self._expected.items() if role not in present)
        if self._free_mb is not None and self._free_mb < MIN_FREE_MB:
            yield f"The log's disk has only {self._free_mb} MB free."
        if self._commit_ms() > MAX_COMMIT_MS:
            yield f"The log's disk takes {self._commit_ms():.0f} ms to save a step. Move the log to a local drive."

    async def _watch_disk(self) -> None:
        while True:
            with suppress(OSError):
                usage = await asyncio.to_thread(shutil.disk_usage, self._log.path.parent)
                self._free_mb = usage.free // 1_000_000
            await asyncio.sleep(DISK_CHECK_SECONDS)


def _is_window(peer: Peer) -> bool:
    """Whether it is a crew console. Tablets, outputs and buzzers have sections of their own."""
    return peer.viewer.crew and not peer.hello.link
