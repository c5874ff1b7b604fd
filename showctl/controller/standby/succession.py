"""Which controller of a pair runs the show. Only a person promotes the standby, and only that raises the epoch."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext

from msgspec import Struct

from showctl.client.keys import Credentials, read_private
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.joining.access import Access
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.private_files import PrivateFiles
from showctl.controller.replies import Replies
from showctl.controller.service import Handlers, Service, Services
from showctl.controller.settings import Settings
from showctl.controller.standby.following import Following, primary_credentials
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import FORGET_STANDBY, TAKE_OVER
from showctl.engine.director import Origin
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal
from showctl.protocol.following import Follow
from showctl.protocol.messages import Endpoint
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section


class Standing(Struct, frozen=True):
    """Whether this controller runs the show. It is saved, so that a replaced one stays off air after a restart."""

    show: str
    active: bool
    epoch: int
    partner: Endpoint | None


def _standing(port: int, show_id: str) -> Standing | None:
    standing = read_private(f"standing-{port}.json", Standing)
    return standing if standing and standing.show == show_id else None


def starts_active(settings: Settings, show_id: str) -> bool:
    standing = _standing(settings.port, show_id)
    if settings.primary_port:
        return settings.restarted and standing is not None and standing.active
    return standing is None or standing.active


class Succession(Service):
    messages = (Follow,)

    def __init__(
        self,
        on_air: Sequence[Callable[[], Service]],
        follow: Callable[[Credentials], Following],
        live: LiveShow,
        services: Services,
        peers: Peers,
        replies: Replies,
        access: Access,
        files: PrivateFiles,
        clock: ShowClock,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        """`on_air` makes the services that only the running show has."""
        super().__init__(alarms)
        self._makers, self._make_following = on_air, follow
        self._live, self._services, self._peers, self._replies = live, services, peers, replies
        self._access, self._clock, self._settings, self._announcer = access, clock, settings, announcer
        self._files = files
        self._on_air: list[Service] = []
        self._following: Following | None = None
        self._epoch = self._live.show.epoch
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        if standing := _standing(self._settings.port, self._live.show.id):
            self._live.partner = standing.partner
            self._epoch = max(self._epoch, standing.epoch)
        if credentials := primary_credentials(self._settings):
            self._live.partner = credentials.endpoint
        if self._live.partner:
            self._save()
        if credentials or self._epoch > 1:
            self._follow()
        if self._live.active:
            await self._go_on_air(under_way=self._settings.restarted)

    async def close(self) -> None:
        if self._following:
            self._following.close()
        await super().close()

    def handlers(self) -> Handlers:
        return {TAKE_OVER: self._take_over, FORGET_STANDBY: self._forget_standby}

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, Follow)
        if peer.viewer.role != "standby" or not self._live.active:
            return
        others = [each for each in self._peers if each.viewer.role == "standby" and each is not peer]
        partner = Endpoint(peer.address, message.port, message.server_key)
        if partner != self._live.partner and not (others and self._live.partner):
            self._live.partner = partner
            self._save()
        if message.show == self._live.show.id:
            self._step_down(message.epoch)

    def heard_of_epoch(self, peer: Peer, epoch: int) -> None:
        # A player's phone must not be able to take the show off the air.
        if self._live.partner and not peer.hello.link and peer.viewer.role not in ("player", "audience", "gateway"):
            self._step_down(epoch)

    def section(self, viewer: Viewer) -> Section | None:
        live = self._live
        if live.active:
            lost = live.partner and all(peer.viewer.role != "standby" for peer in self._peers)
            forget = FORGET_STANDBY.action(live.show.game, Button("Go on without a standby", group="setup"))
            return Section("Pair", actions=(forget,)) if lost else None
        connection = self._following.connection if self._following else None
        heard = bool(connection and connection.live and connection.heartbeat and connection.heartbeat.active)
        host = live.partner.host if live.partner else "Primary"
        row = Row(host, "good" if heard else "lost", f"This standby has the show up to record {live.show.seq}")
        notice = "Standing by. " if heard else "The primary is silent. If it is not coming back, take over. "
        alarms = (connection.rejection,) if connection and connection.rejection else ()
        if alarms:
            notice = "This standby is not following the show. "
        action = TAKE_OVER.action(live.show.game, Button("Take Over", "Ctrl+Shift+T", primary=True, tone="danger"))
        return Section("Standby", (row,), (action,), notice + "This machine's outputs are off.", alarms=alarms)

    async def _forget_standby(self, origin: Origin) -> None:
        self._live.require_active()
        self._live.partner = None
        self._save()
        await self._files.until_saved()

    def _take_over(self, origin: Origin) -> Awaitable[None]:
        live, show = self._live, self._live.decided
        if live.active:
            raise Refusal("This controller already runs the show.")
        if self._clock.now() < show.time:
            self._clock.set(show.time)
        self._epoch = max(self._epoch, show.epoch) + 1
        heard = self._following.last_heard if self._following else None
        live.active = True
        live.director.stop(f"taken over by {origin.sender}", self._epoch, max(heard or 0, show.time))
        return self._finish_taking_over()

    async def _finish_taking_over(self) -> None:
        # Whoever has seen the new epoch refuses the old one, so the log must have it first.
        await self._live.until_published()
        self._save()
        self._peers.send_heartbeat(self._live.heartbeat())
        self._announcer.warn(f"Took over the show (epoch {self._epoch}).")
        await self._go_on_air(under_way=True)
        await self._files.until_saved()

    async def _go_on_air(self, *, under_way: bool) -> None:
        """Starts the running show's services. In a show that is under way, one that fails only raises an alarm."""
        async with self._changing:
            for make in self._makers:
                if self._live.active:
                    with self.alarms.guard("Part of the rig did not start") if under_way else nullcontext():
                        await self._services.start(service := make())
                        self._on_air.append(service)

    def _step_down(self, epoch: int) -> None:
        if epoch <= max(self._epoch, self._live.decided.epoch):
            return
        self._epoch = epoch
        if self._live.active:
            self._services.dismiss(self._on_air)
            self._live.stand_by()
            self._replies.refuse_unpublished("The standby has taken over.")
            self.alarms.add("The standby has taken over. This machine's outputs are off, and it now stands by.")
            self.tasks.spawn("This machine could not stand by", self._go_off_air())
        self._save()

    async def _go_off_air(self) -> None:
        async with self._changing:
            services, self._on_air = self._on_air, []
            await self._services.stop(services)
            self._follow()

    def _follow(self) -> None:
        if self._following:
            self._following.close()
        if self._live.partner:
            own = Credentials(self._live.partner, self._access.keyring.roles["standby"])
            credentials = primary_credentials(self._settings) or own
            self._following = self._make_following(credentials)
            self._following.heard_of_epoch.connect(self._step_down)
            self._following.log_replaced.connect(self._save)

    def _save(self) -> None:
        standing = Standing(self._live.show.id, self._live.active, self._epoch, self._live.partner)
        self._files.save(f"standing-{self._settings.port}.json", standing)
