"""The log, the windows and the standing alarms, as the crew see them."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import suppress
from statistics import median

from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.engine.director import Origin
from showctl.protocol.actions import Action
from showctl.protocol.commands import Command
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

MIN_FREE_MB = 200
MAX_COMMIT_MS = 50
DISK_CHECK_SECONDS = 10
EXPECTED = {"host": "No host console", "scorekeeper": "No scorekeeper console", "output": "No picture"}


class Health(Service):
    verbs = frozenset({"clear-alarms"})
    _free_mb: int | None = None
    _trouble = ""

    async def start(self) -> None:
        self.spawn(self._watch_disk())

    def command(self, command: Command, origin: Origin) -> None:
        command.arguments()
        self.controller.alarms.clear()

    def beat(self) -> None:
        trouble = self.controller.log.trouble
        if trouble != self._trouble:
            self.controller.announcer.warn(
                f"alarm: the log is not being saved: {trouble}" if trouble else "The log has caught up."
            )
        self._trouble = trouble

    def section(self, viewer: Viewer) -> Section:
        controller, log = self.controller, self.controller.log
        alarms = list(controller.alarms)
        if log.trouble:
            alarms.insert(
                0, f"THE LOG IS NOT BEING SAVED ({log.trouble}). {len(log.waiting)} records are only in memory."
            )
        rows = [self._log_row(), *(self._peer_row(peer) for peer in controller.peers if _is_window(peer))]
        if dropped := controller.switchboard.router.dropped:
            rows.append(Row("Malformed messages", detail=f"{dropped:,} dropped"))
        may_clear = controller.alarms and viewer.role in self.roles
        actions = (Action(("clear-alarms",), "Clear the alarms", group="setup"),) if may_clear else ()
        return Section("System", tuple(rows), actions, alarms=tuple(alarms), objections=tuple(self._objections()))

    def _commit_ms(self) -> float:
        return 1000 * median(list(self.controller.log.commit_seconds) or [0])

    def _log_row(self) -> Row:
        log = self.controller.log
        free = "" if self._free_mb is None else f", {self._free_mb / 1000:,.1f} GB free"
        timing = f", {self._commit_ms():.1f} ms a commit" if log.commit_seconds else ""
        return Row("Log", "lost" if log.trouble else "good", f"{log.path.name}{timing}{free}")

    def _peer_row(self, peer: Peer) -> Row:
        now = self.controller.clock.now()
        label = peer.sender[0].upper() + peer.sender[1:]
        if peer.is_lost(now):
            return Row(label, "lost", f"Last heard {now - peer.heard:.0f} s ago")
        return Row(label, "good", "On this machine" if peer.local else peer.address)

    def _objections(self) -> Iterator[str]:
        present = {peer.viewer.role for peer in self.controller.peers}
        yield from (f"{absence} is connected." for role, absence in EXPECTED.items() if role not in present)
        if self._free_mb is not None and self._free_mb < MIN_FREE_MB:
            yield f"The log's disk has only {self._free_mb} MB free."
        if self._commit_ms() > MAX_COMMIT_MS:
            yield f"The log's disk takes {self._commit_ms():.0f} ms a commit. Move the log to a local drive."

    async def _watch_disk(self) -> None:
        path = self.controller.log.path
        while True:
            with suppress(OSError):
                # SQLite goes on writing to a file that has lost its name. A standby swaps its own as it follows.
                if self.controller.active and not await asyncio.to_thread(path.exists):
                    self.controller.alarm(f"{path} has been moved or deleted. Put it back: a restart needs it.")
                usage = await asyncio.to_thread(shutil.disk_usage, path.parent)
                self._free_mb = usage.free // 1_000_000
            await asyncio.sleep(DISK_CHECK_SECONDS)


def _is_window(peer: Peer) -> bool:
    """Tablets, outputs and buzzers have sections of their own."""
    return peer.viewer.crew and not peer.hello.link
