"""The loop that owns a show: decide, commit, and only then cue, publish and reply."""

import asyncio
import secrets
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tomlkit import TOMLDocument

from showctl.content.shows.rig import Rig, rewrite_rig
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.guarded_views import GuardedViews
from showctl.controller.joining.access import Access
from showctl.controller.kept_rig import keep_rig
from showctl.controller.orders import Orders
from showctl.controller.peers import Peer
from showctl.controller.router import Arrival, Router
from showctl.controller.service import Service
from showctl.controller.settings import Settings
from showctl.controller.switchboard import Switchboard
from showctl.devices.clock_map import ClockMap
from showctl.engine.director import Director
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.errors import Unusable
from showctl.log.recovery import Recovered, rescue
from showctl.log.rows import to_row
from showctl.log.writer import LogWriter
from showctl.protocol.base import HEARTBEAT_SECONDS
from showctl.protocol.commands import Refusal
from showctl.protocol.messages import Endpoint, Heartbeat, Status
from showctl.protocol.roles import Viewer

FRESH_SECONDS = 1.5
"""A client notices silence after a second, and its last heartbeat may be a quarter of one older."""
MAX_ALARMS = 8


class Controller:
    def __init__(self, settings: Settings, rig: Rig, recovered: Recovered, announcer: Announcer, active: bool) -> None:
        self.settings, self.rig, self.announcer = settings, rig, announcer
        self.run = secrets.token_hex(4)
        self.active = active
        self.partner: Endpoint | None = None
        self.alarms: dict[str, None] = {}
        """Those that stand until somebody clears them."""
        self.services: list[Service] = []
        self.finished = asyncio.Event()
        self.clock = ShowClock(recovered.time)
        self.director = Director(recovered.show, self.clock, self._commit)
        self.views = GuardedViews(recovered.show, self.fault, self.active)
        self.access = Access(settings.port)
        self.access.open(recovered.show.id)
        self.orders = Orders(self, recovered.answered)
        self.switchboard = Switchboard(self)
        self._log: LogWriter | None = None
        self._loop = asyncio.get_running_loop()
        self._alarm_clock: asyncio.TimerHandle | None = None
        self._rig_turn = asyncio.Lock()

    @property
    def show(self) -> Show:
        return self.director.show

    @property
    def log(self) -> LogWriter:
        assert self._log, "a replay has no log to write"
        return self._log

    @property
    def peers(self) -> list[Peer]:
        return self.switchboard.peers

    async def start(self, service: Service) -> None:
        await service.start()
        self.services.append(service)
        for peer in self.peers:
            service.joined(peer)

    def dismiss(self, services: Sequence[Service]) -> None:
        """They hear nothing more, even before `stop` has its turn."""
        self.services = [service for service in self.services if service not in services]

    async def stop(self, services: Sequence[Service]) -> None:
        self.dismiss(services)
        for service in reversed(services):
            with self.guard(f"{type(service).__name__} failed"):
                await service.close()

    async def serve(self) -> None:
        """Until `finished` is set."""
        self.switchboard.router.listen()
        while not self.finished.is_set():
            self._beat()
            try:
                await asyncio.wait_for(self.finished.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                continue

    async def close(self) -> None:
        if self._alarm_clock:
            self._alarm_clock.cancel()
        await self.stop(self.services)
        self.switchboard.router.close()
        self.close_log()

    def open_router(self, deliver: Callable[[Arrival], None]) -> Router:
        return Router(self.settings.port, self.settings.lan, self.access.keyring.server, self.access.knows, deliver)

    def open_log(self) -> None:
        self._log = LogWriter(self.settings.log_path, self.show.seq)

    def close_log(self) -> None:
        log, self._log = self._log, None
        if log and (unsaved := log.close()):
            self.announcer.warn(rescue(log.path, unsaved))

    def heartbeat(self) -> Heartbeat:
        return Heartbeat(self.run, self.show.id, self.show.epoch, self.clock.now(), self.active, self.partner)

    def is_fresh(self, run: str, beat: float) -> bool:
        return run == self.run and 0 <= self.clock.now() - beat <= FRESH_SECONDS

    def require_active(self) -> None:
        if not self.active:
            raise Refusal("This controller is not the one that runs the show.")

    def set_clock(self, now: float) -> None:
        """What was measured against the old time is worth nothing."""
        self.clock.set(now)
        for peer in self.peers:
            peer.heard, peer.clock = now, ClockMap()

    def status(self, viewer: Viewer) -> Status:
        sections = []
        for service in self.services:
            with self.guard(f"{type(service).__name__} failed"):
                if section := service.section(viewer):
                    sections.append(section)
        return Status(tuple(sections))

    async def rewrite_rig(self, edit: Callable[[TOMLDocument], None]) -> None:
        """Raises `Unusable` if the file cannot be saved."""
        async with self._rig_turn:
            self.rig = await asyncio.to_thread(rewrite_rig, self.settings.rig_path, edit)
            await asyncio.to_thread(keep_rig, self.settings, self.rig)

    def alarm(self, text: str) -> None:
        if text not in self.alarms and len(self.alarms) < MAX_ALARMS:
            self.alarms[text] = None
            self.announcer.warn(f"alarm: {text}")

    def fault(self, what: str, error: Exception) -> None:
        if isinstance(error, Unusable):
            self.alarm(f"{what}: {error}")
            return
        where = traceback.extract_tb(error.__traceback__)[-1]
        self.alarm(f"{what}: {type(error).__name__}: {error} (in {where.name}, line {where.lineno})")

    @contextmanager
    def guard(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.fault(what, error)

    def soon(self, work: Callable[[], object]) -> None:
        """After whatever is being handled now."""

        def guarded() -> None:
            with self.guard("Something could not be done"):
                work()

        self._loop.call_soon(guarded)

    def each_service(self, work: Callable[[Service], None]) -> None:
        for service in self.services:
            try:
                work(service)
            except Exception as error:
                self.fault(f"{type(service).__name__} failed", error)

    def reschedule(self) -> None:
        """Call it after giving the director presses, since a race that must wait makes no record yet."""
        if self._alarm_clock:
            self._alarm_clock.cancel()
        due = self.director.due if self.active else None
        self._alarm_clock = None if due is None else self._loop.call_later(due - self.clock.now(), self._wake)

    def adopt(self, show: Show) -> None:
        """Shows a state that was decided elsewhere, or this one again after `active` has changed."""
        self.director.adopt(show)
        self.reschedule()
        self.views = GuardedViews(self.show, self.fault, self.active)
        self.switchboard.publish()

    def _wake(self) -> None:
        try:
            self.director.tick()
        except Exception as error:
            self.fault("A timer or a race failed", error)
            self.director.stop("fault")
            self.orders.refuse_open("The race could not be settled. The crew have an alarm.")
        self.reschedule()

    def _commit(self, record: Record) -> None:
        try:
            self.require_active()
            row = to_row(record, self.show.plan)
        except Exception:
            # The state must never be ahead of the log.
            self.director.adopt(self.views.show)
            raise
        self.log.append(row)
        self.views = GuardedViews(self.show, self.fault, self.active)
        self.each_service(lambda service: service.recorded(record))
        with self.guard("The views could not be sent"):
            self.switchboard.publish()
        self.orders.recorded(record)
        self.reschedule()

    def _beat(self) -> None:
        self.switchboard.beat(self.heartbeat())
        if self.active and self.show.timer and self.show.timer.since is not None and not self.log.waiting:
            self.log.pulse(self.clock.now())
        self.each_service(lambda service: service.beat())
        self.switchboard.publish_status()
