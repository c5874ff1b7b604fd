"""Gives out the links for tablets, phones and browser sources, and shows the crew who is on them."""

import asyncio
from collections.abc import Awaitable, Iterator

import tomlkit

from showctl.client.keys import LOOPBACK
from showctl.controller.joining.access import dismiss_revoked
from showctl.controller.joining.adapters import Adapter, find_adapters, named
from showctl.controller.joining.admissions import Invitation
from showctl.controller.joining.invitations import Guest, find_guest, guests, poster
from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.engine.director import Origin
from showctl.engine.lock import disabled_by_lock, require_unlocked
from showctl.protocol.actions import Action, Choice, Input
from showctl.protocol.base import WEB_PORT_OFFSET
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.joining import LINK_LENGTH, new_secret
from showctl.protocol.roles import AUDIENCE, Viewer
from showctl.protocol.status import Health, Row, Section

TITLE = "Tablets and phones"
ADAPTER_CHECK_SECONDS = 5
ORIGINS_KEPT = 32
WITHOUT_LAN = "For tablets and phones, start the show with --lan. A browser source on this machine works without it."
KEEP_AWAKE = "Show each code only to its owner. Ask them to turn off their screen's auto-lock."
NOBODY_THROUGH = (
    "If nobody gets through: put every device on the same Wi-Fi as this machine, and check that the network above "
    "is that one. Let Python through this machine's firewall, on port {port}. Guest Wi-Fi often keeps devices from "
    "seeing each other: use a phone's hotspot or a travel router instead. Neither needs the internet."
)


class Joining(Service):
    verbs = frozenset({"revoke", "approve", "decline", "adapter"})

    async def start(self) -> None:
        controller = self.controller
        self._adapters: list[Adapter] = []
        self._links: dict[Viewer, str] = {}
        self._heard: dict[str, float] = {}
        """The show time at which each link was last in use."""
        self._beaten = asyncio.Event()
        controller.access.open(controller.show.id)
        controller.access.seating = True
        await self._look_at_adapters()
        self._issue()
        self.spawn(self._watch_adapters())

    async def close(self) -> None:
        self.controller.access.seating = False
        await super().close()

    def command(self, command: Command, origin: Origin) -> Awaitable[None] | None:
        if command.verb == "adapter":
            return self._choose_adapter(*command.arguments("NAME..."))
        access = self.controller.access
        word, *tag = command.arguments("ROLE|PLAYER" if command.verb == "revoke" else "PLAYER [DEVICE]")
        self._issue()
        link = self._links[find_guest(self.controller.show, word).viewer]
        if command.verb == "revoke":
            del access.admissions.links[link]
            self._issue()
        else:
            knock = access.knocks.answer(link, *tag)
            if command.verb == "approve":
                access.admissions.links[link].device = knock.device
                access.save()
        dismiss_revoked(self.controller)
        return None

    def beat(self) -> None:
        self._beaten.set()
        for peer in self.controller.peers:
            self._note_heard(peer)

    def left(self, peer: Peer) -> None:
        self._note_heard(peer)

    def section(self, viewer: Viewer) -> Section | None:
        controller = self.controller
        if not controller.rig.web.enabled:
            return None
        lan, everyone = controller.settings.lan, self._issue()
        rows = [self._network_row(viewer)] if lan else []
        notices, objections = [], []
        for guest in everyone if lan else everyone[-1:]:
            row = self._guest_row(guest, viewer)
            knocks = list(self._knock_rows(guest, viewer))
            rows += [row, *knocks]
            if knocks:
                notices.append(f"A new device asks for {guest.label}’s seat.")
            if row.health == "lost" and (guest.seat or guest.viewer.crew):
                objections.append(f"The device of {guest.label} is not connected.")
        rows.append(
            Row("Scores as JSON", detail="For a vision mixer’s titles", link=self._url(AUDIENCE, "/scores.json"))
        )
        if lan and not self._gateway_runs():
            objections.append("The web gateway is not running.")
        unsaved = "The links and pairings could not be saved. After a restart, devices may have to join again."
        return Section(
            TITLE,
            tuple(rows),
            notice=" ".join(notices),
            help=self._help(),
            alarms=() if controller.access.saved else (unsaved,),
            objections=tuple(objections),
        )

    def _note_heard(self, peer: Peer) -> None:
        if link := peer.hello.link:
            self._heard[link] = max(peer.heard, self._heard.get(link, 0))

    def _issue(self) -> list[Guest]:
        """Makes sure that everybody has a link."""
        access, everyone = self.controller.access, guests(self.controller.show)
        self._links = {invitation.viewer: link for link, invitation in access.admissions.links.items()}
        if newcomers := [guest.viewer for guest in everyone if guest.viewer not in self._links]:
            for viewer in newcomers:
                link = self._links[viewer] = new_secret(LINK_LENGTH)
                access.admissions.links[link] = Invitation(viewer)
            access.save()
        return everyone

    @property
    def _adapter(self) -> Adapter | None:
        return named(self._adapters, self.controller.rig.web.adapter) or next(iter(self._adapters), None)

    def _origin(self, host: str) -> str:
        scheme = "https" if self.controller.rig.web.certificate else "http"
        return f"{scheme}://{host}:{self.controller.settings.port + WEB_PORT_OFFSET}"

    def _url(self, viewer: Viewer, path: str = "") -> str:
        controller = self.controller
        hostname = controller.rig.web.hostname if controller.settings.lan else ""
        path = path or ("/overlay" if viewer == AUDIENCE else "")
        return f"{self._origin(hostname or controller.access.address)}/{self._links[viewer]}{path}"

    def _gateway_runs(self) -> bool:
        return any(peer.viewer.role == "gateway" for peer in self.controller.peers)

    def _help(self) -> str:
        controller = self.controller
        if not controller.settings.lan:
            return WITHOUT_LAN
        if any(peer.hello.link and peer.viewer != AUDIENCE for peer in controller.peers):
            return KEEP_AWAKE
        return f"{KEEP_AWAKE} {NOBODY_THROUGH.format(port=controller.settings.port + WEB_PORT_OFFSET)}"

    def _network_row(self, viewer: Viewer) -> Row:
        adapter, wanted = self._adapter, self.controller.rig.web.adapter
        if adapter is None:
            return Row("Network", "lost", "This machine is on no network")
        health: Health = "good"
        detail = str(adapter)
        if wanted and not named(self._adapters, wanted):
            health, detail = "unconfirmed", f"{adapter}, since {wanted} is not connected"
        if not self._gateway_runs():
            health, detail = "lost", f"{detail}. The web gateway is not running"
        choices = Input(
            "choice", "Network", choices=tuple(Choice((each.address,), str(each)) for each in self._adapters)
        )
        locked = disabled_by_lock(self.controller.show)
        choose = Action(("adapter",), "Choose the network", (choices,), group="setup", disabled=locked)
        return Row("Network", health, detail, actions=(choose,) if viewer.role in self.roles else ())

    def _guest_row(self, guest: Guest, viewer: Viewer) -> Row:
        managing = viewer.role in self.roles
        revoke = Action(("revoke", guest.word), "Revoke", group="setup", tone="danger")
        return Row(
            f"{guest.seat}. {guest.label}" if guest.seat else guest.label,
            *self._presence(self._links[guest.viewer]),
            link=self._url(guest.viewer) if managing or guest.viewer.role != "scorekeeper" else "",
            actions=(revoke,) if managing else (),
        )

    def _presence(self, link: str) -> tuple[Health, str]:
        controller = self.controller
        now = controller.clock.now()
        peers = [peer for peer in controller.peers if peer.hello.link == link and not peer.is_lost(now)]
        if peers:
            delay = max(peer.clock.round_trip or 0 for peer in peers) / 2
            devices = len({peer.hello.device or peer for peer in peers})
            return "good", f"{f'{devices} devices, ' if devices > 1 else ''}{delay * 1000:.0f} ms delay, heard just now"
        if link in self._heard:
            seconds = now - self._heard[link]
            return "lost", f"Last heard {f'{seconds:.0f} s' if seconds < 60 else f'{seconds // 60:.0f} min'} ago"
        if controller.access.admissions.links[link].device:
            return "lost", "Not heard since the controller started"
        return "off", "Nobody has joined"

    def _knock_rows(self, guest: Guest, viewer: Viewer) -> Iterator[Row]:
        for knock in self.controller.access.knocks.waiting(self._links[guest.viewer]):
            actions = tuple(
                Action((verb, guest.word, knock.tag), f"{verb.title()} {knock.tag}", group="setup", primary=True)
                for verb in ("approve", "decline")
            )
            detail = f"Asks to replace {guest.label}’s"
            yield Row(
                f"Device {knock.tag}", "waiting", detail, lit=True, actions=actions if viewer.role in self.roles else ()
            )

    async def _choose_adapter(self, word: str) -> None:
        require_unlocked(self.controller.show)
        if (adapter := named(self._adapters, word)) is None:
            raise Refusal(
                f"There is no network '{word}'. This machine has: {', '.join(map(str, self._adapters)) or 'none'}."
            )
        # A name outlives the address that a router lends, but cannot tell two addresses of one adapter apart.
        choice = adapter.name if named(self._adapters, adapter.name) == adapter else adapter.address
        await self.controller.rewrite_rig(lambda rig: rig.setdefault("web", tomlkit.table()).update(adapter=choice))
        await self._look_at_adapters()

    async def _look_at_adapters(self) -> None:
        controller, access = self.controller, self.controller.access
        if controller.settings.lan:
            self._adapters = await asyncio.to_thread(find_adapters)
        access.address = self._adapter.address if self._adapter else LOOPBACK
        hosts = [LOOPBACK, "localhost", controller.rig.web.hostname.lower(), *(each.address for each in self._adapters)]
        known = access.admissions.origins
        if new := [origin for origin in map(self._origin, filter(None, hosts)) if origin not in known]:
            access.admissions.origins = [*known[-ORIGINS_KEPT:], *new]
            access.save()

    async def _watch_adapters(self) -> None:
        controller = self.controller
        if not (controller.settings.lan and controller.rig.web.enabled):
            return
        # The first heartbeat comes after the line that says `ready`.
        await self._beaten.wait()
        posted = controller.access.address if controller.settings.restarted else ""
        while True:
            with controller.guard("The networks could not be read"):
                if posted != controller.access.address:
                    posted = controller.access.address
                    await self._post_links()
                await self._look_at_adapters()
            await asyncio.sleep(ADAPTER_CHECK_SECONDS)

    async def _post_links(self) -> None:
        *people, overlay = [guest for guest in self._issue() if guest.seat or guest.viewer.role != "player"]
        codes = await asyncio.to_thread(poster, [(guest.label, self._url(guest.viewer)) for guest in people])
        self.controller.announcer.say(f"{codes}\n\n{overlay.label}: {self._url(AUDIENCE)}\n{self._help()}")
