"""Which controller of a pair runs the show. Only a person promotes the standby, and only that raises the epoch."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from showctl.client.keys import Credentials, read_private, write_private
from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.controller.settings import Settings
from showctl.controller.standby.following import Following, primary_credentials
from showctl.engine.director import Origin
from showctl.protocol.actions import Action
from showctl.protocol.base import Message
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.following import Follow
from showctl.protocol.messages import Endpoint
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

if TYPE_CHECKING:
    from showctl.controller.controller import Controller


class Standing(Struct, frozen=True):
    """Kept outside the log, so that a controller that was replaced does not come back on air by restarting."""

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
    verbs = frozenset({"take-over", "forget-standby"})
    messages = (Follow,)

    def __init__(self, controller: "Controller", on_air: Callable[["Controller"], list[type[Service]]]) -> None:
        """`on_air` lists the services that only the running show has."""
        super().__init__(controller)
        self._kinds_on_air = on_air
        self._on_air: list[Service] = []
        self._following: Following | None = None
        self._epoch = controller.show.epoch
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        controller = self.controller
        if standing := _standing(controller.settings.port, controller.show.id):
            controller.partner = standing.partner
            self._epoch = max(self._epoch, standing.epoch)
        if credentials := primary_credentials(controller.settings):
            controller.partner = credentials.endpoint
        if controller.partner:
            self._save()
        if credentials or self._epoch > 1:
            self._follow()
        if controller.active:
            await self._go_on_air(under_way=controller.settings.restarted)

    async def close(self) -> None:
        if self._following:
            self._following.close()

    def command(self, command: Command, origin: Origin) -> Coroutine[Any, Any, None] | None:
        command.arguments()
        if command.verb == "take-over":
            if self.controller.active:
                raise Refusal("This controller already runs the show.")
            self._take_over(origin)
            return self._go_on_air(under_way=True)
        self.controller.require_active()
        self.controller.partner = None
        self._save()
        return None

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, Follow)
        controller = self.controller
        if peer.viewer.role != "standby" or not controller.active:
            return
        others = [each for each in controller.peers if each.viewer.role == "standby" and each is not peer]
        partner = Endpoint(peer.address, message.port, message.server_key)
        if partner != controller.partner and not (others and controller.partner):
            controller.partner = partner
            self._save()
        if message.show == controller.show.id:
            self._step_down(message.epoch)

    def heard_of_epoch(self, peer: Peer, epoch: int) -> None:
        # A player's phone must not be able to take the show off the air.
        if (
            self.controller.partner
            and not peer.hello.link
            and peer.viewer.role not in ("player", "audience", "gateway")
        ):
            self._step_down(epoch)

    def section(self, viewer: Viewer) -> Section | None:
        controller, may = self.controller, viewer.role in self.roles
        if controller.active:
            lost = controller.partner and all(peer.viewer.role != "standby" for peer in controller.peers)
            forget = Action(("forget-standby",), "Go on without a standby", group="setup")
            return Section("Pair", actions=(forget,)) if lost and may else None
        beat = self._following.link.heartbeat if self._following and self._following.link.live else None
        heard, host = beat is not None and beat.active, controller.partner.host if controller.partner else "Primary"
        row = Row(host, "good" if heard else "lost", f"This standby has the show up to record {controller.show.seq}")
        notice = "Standing by. " if heard else "The primary is silent. If it is not coming back, take over. "
        action = Action(("take-over",), "Take Over", key="Ctrl+Shift+T", primary=True, tone="danger")
        return Section("Standby", (row,), (action,) if may else (), notice + "This machine's outputs are off.")

    def _take_over(self, origin: Origin) -> None:
        controller = self.controller
        if controller.clock.now() < controller.show.time:
            controller.set_clock(controller.show.time)
        self._epoch = max(self._epoch, controller.show.epoch) + 1
        heard = self._following.last_heard if self._following else None
        controller.active = True
        controller.director.stop(f"taken over by {origin.sender}", self._epoch, max(heard or 0, controller.show.time))
        self._save()
        controller.switchboard.beat(controller.heartbeat())
        controller.announcer.warn(f"Took over the show (epoch {self._epoch}).")

    async def _go_on_air(self, *, under_way: bool) -> None:
        """A fault in the rig keeps a show from opening, but not the rest of one that is under way off the air."""
        controller = self.controller
        async with self._changing:
            for kind in self._kinds_on_air(controller):
                if controller.active:
                    with controller.guard("Part of the rig did not start") if under_way else nullcontext():
                        await controller.start(service := kind(controller))
                        self._on_air.append(service)

    def _step_down(self, epoch: int) -> None:
        controller = self.controller
        if epoch <= max(self._epoch, controller.show.epoch):
            return
        self._epoch = epoch
        if controller.active:
            controller.active = False
            controller.dismiss(self._on_air)
            controller.orders.refuse_open("The standby has taken over.")
            controller.adopt(controller.show)
            controller.alarm("The standby has taken over. This machine's outputs are off, and it now stands by.")
            self.spawn(self._go_off_air())
        self._save()

    async def _go_off_air(self) -> None:
        async with self._changing:
            services, self._on_air = self._on_air, []
            await self.controller.stop(services)
            self._follow()

    def _follow(self) -> None:
        controller = self.controller
        if self._following:
            self._following.close()
        if controller.partner:
            own = Credentials(controller.partner, controller.access.keyring.roles["standby"])
            credentials = primary_credentials(controller.settings) or own
            self._following = Following(controller, credentials, self._step_down, self._save)

    def _save(self) -> None:
        controller = self.controller
        standing = Standing(controller.show.id, controller.active, self._epoch, controller.partner)
        # A full disk must not stand in the way of a takeover.
        with suppress(OSError):
            write_private(f"standing-{controller.settings.port}.json", standing)
