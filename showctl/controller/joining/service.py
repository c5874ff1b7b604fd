"""Gives out the links for tablets, phones and browser sources, and shows the crew who is on them."""

import asyncio
from collections.abc import Iterator
from functools import partial

import tomlkit

from showctl.client.keys import LOOPBACK
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.joining.access import Access
from showctl.controller.joining.adapters import Adapter, find_adapters, named
from showctl.controller.joining.admissions import Invitation
from showctl.controller.joining.invitations import Guest, find_guest, guests, may_hand_out, poster
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.rig_file import RigFile
from showctl.controller.service import Handlers, Service
from showctl.controller.settings import Settings
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import ADAPTER, APPROVE, DECLINE, REVOKE
from showctl.engine.director import Origin
from showctl.engine.wording import possessive
from showctl.protocol.actions import Choice, Input
from showctl.protocol.base import WEB_PORT_OFFSET
from showctl.protocol.commands import Refusal
from showctl.protocol.joining import LINK_LENGTH, new_secret
from showctl.protocol.roles import AUDIENCE, Viewer
from showctl.protocol.status import Health, Row, Section

TITLE = "Tablets and phones"
ADAPTER_CHECK_SECONDS = 5
ORIGINS_KEPT = 32
WITHOUT_LAN = (
    "For tablets and phones, turn on Phones under Setup, or add --lan to the command line. "
    "A browser on this machine works without it."
)
KEEP_AWAKE = "Show each code only to its owner. Ask them to turn off their screen's auto-lock."
NOBODY_THROUGH = (
    "If nobody gets through: put every device on the same Wi-Fi as this machine, and check that the network above "
    "is that one. Let Python through this machine's firewall, on port {port}. Guest Wi-Fi often keeps devices from "
    "seeing each other: use a phone's hotspot or a travel router instead. Neither needs the internet."
)


class Joining(Service):
    def __init__(
        self,
        live: LiveShow,
        peers: Peers,
        access: Access,
        clock: ShowClock,
        rig_file: RigFile,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._access, self._clock = live, peers, access, clock
        self._rig_file, self._settings, self._announcer = rig_file, settings, announcer
        self._adapters: list[Adapter] = []
        self._links: dict[Viewer, str] = {}
        self._heard: dict[str, float] = {}
        """The show time at which each link was last in use."""
        self._first_heartbeat = asyncio.Event()

    async def start(self) -> None:
        self._access.open(self._live.show.id)
        self._access.seating = True
        await self._look_at_adapters()
        self._issue()
        # The gateway reads the origins from their file.
        await self._access.files.until_saved()
        self.tasks.spawn("The networks could not be read", self._watch_adapters())

    async def close(self) -> None:
        self._access.seating = False
        await super().close()

    def handlers(self) -> Handlers:
        return {REVOKE: self._revoke, APPROVE: self._approve, DECLINE: self._decline, ADAPTER: self._choose_adapter}

    def beat(self) -> None:
        self._first_heartbeat.set()
        for peer in self._peers:
            self._note_heard(peer)

    def left(self, peer: Peer) -> None:
        self._note_heard(peer)

    def section(self, viewer: Viewer) -> Section | None:
        if not self._rig_file.rig.web.enabled:
            return None
        lan, everyone = self._settings.lan, self._issue()
        rows = [self._network_row()] if lan else []
        notices, objections = [], []
        for guest in everyone if lan or self._anybody_has_joined(everyone) else everyone[-1:]:
            row = self._guest_row(guest, viewer)
            requests = list(self._request_rows(guest))
            rows += [row, *requests]
            if requests:
                notices.append(f"A new device asks for {possessive(guest.label)} seat.")
            if row.health == "lost" and (guest.seat or guest.viewer.crew):
                objections.append(f"{possessive(guest.label)} device is not connected.")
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
            alarms=(unsaved,) if self._access.files.failed else (),
            objections=tuple(objections),
            links={guest.word: self._url(guest.viewer) for guest in everyone if may_hand_out(viewer, guest)},
        )

    async def _revoke(self, origin: Origin, word: str) -> None:
        link = self._link_of(word)
        if any(peer.hello.link == link and peer.sender == origin.sender for peer in self._peers):
            raise Refusal("This page cannot revoke its own link. Ask the producer to do it.")
        del self._access.admissions.links[link]
        self._issue()
        self._access.dismiss_revoked(self._peers, self._live.show)
        await self._access.files.until_saved()

    async def _approve(self, origin: Origin, word: str, tag: str) -> None:
        access, link = self._access, self._link_of(word)
        access.admissions.links[link].approve(access.requests.answer(link, tag).device)
        access.save()
        access.dismiss_revoked(self._peers, self._live.show)
        await self._access.files.until_saved()

    async def _decline(self, origin: Origin, word: str, tag: str) -> None:
        access, link = self._access, self._link_of(word)
        access.admissions.links[link].turn_away(access.requests.answer(link, tag).device, "declined")
        access.save()
        await access.files.until_saved()

    def _link_of(self, word: str) -> str:
        self._issue()
        return self._links[find_guest(self._live.show, word).viewer]

    def _anybody_has_joined(self, everyone: list[Guest]) -> bool:
        return any(self._links[guest.viewer] in self._heard for guest in everyone if guest.viewer != AUDIENCE)

    def _note_heard(self, peer: Peer) -> None:
        if link := peer.hello.link:
            self._heard[link] = max(peer.heard, self._heard.get(link, 0))

    def _issue(self) -> list[Guest]:
        """Makes sure that everybody has a link."""
        access, everyone = self._access, guests(self._live.show)
        self._links = {invitation.viewer: link for link, invitation in access.admissions.links.items()}
        if newcomers := [guest.viewer for guest in everyone if guest.viewer not in self._links]:
            for viewer in newcomers:
                link = self._links[viewer] = new_secret(LINK_LENGTH)
                access.admissions.links[link] = Invitation(viewer)
            access.save()
        return everyone

    @property
    def _adapter(self) -> Adapter | None:
        return named(self._adapters, self._rig_file.rig.web.adapter) or next(iter(self._adapters), None)

    def _origin(self, host: str) -> str:
        scheme = "https" if self._rig_file.rig.web.certificate else "http"
        return f"{scheme}://{host}:{self._settings.port + WEB_PORT_OFFSET}"

    def _url(self, viewer: Viewer, path: str = "") -> str:
        hostname = self._rig_file.rig.web.hostname if self._settings.lan else ""
        return f"{self._origin(hostname or self._access.address)}/{self._links[viewer]}{path}"

    def _gateway_runs(self) -> bool:
        return any(peer.viewer.role == "gateway" for peer in self._peers)

    def _help(self) -> str:
        if not self._settings.lan:
            return WITHOUT_LAN
        if any(peer.hello.link and peer.viewer != AUDIENCE for peer in self._peers):
            return KEEP_AWAKE
        return f"{KEEP_AWAKE} {NOBODY_THROUGH.format(port=self._settings.port + WEB_PORT_OFFSET)}"

    def _network_row(self) -> Row:
        adapter, wanted = self._adapter, self._rig_file.rig.web.adapter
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
        choose = ADAPTER.action(self._live.show.game, Button("Choose the network", inputs=(choices,), group="setup"))
        return Row("Network", health, detail, actions=(choose,))

    def _guest_row(self, guest: Guest, viewer: Viewer) -> Row:
        # The scorekeeper's link would give the host more rights than they have.
        may_see_link = guest.viewer.role != "scorekeeper" or viewer.role != "host"
        link = self._url(guest.viewer, "/overlay" if guest.viewer == AUDIENCE else "")
        confirm = f"Revoke the link for {guest.label}? Whoever uses it is disconnected, and needs the new one."
        revoke = Button("Revoke", words=(guest.word,), group="setup", tone="danger", confirm=confirm)
        return Row(
            f"{guest.seat}. {guest.label}" if guest.seat else guest.label,
            *self._presence(self._links[guest.viewer]),
            link=link if may_see_link else "",
            actions=(REVOKE.action(self._live.show.game, revoke),),
        )

    def _presence(self, link: str) -> tuple[Health, str]:
        now = self._clock.now()
        peers = [peer for peer in self._peers if peer.hello.link == link and not peer.is_lost(now)]
        if peers:
            delay = max(peer.clock.round_trip or 0 for peer in peers) / 2
            devices = len({peer.hello.device or peer for peer in peers})
            return "good", f"{f'{devices} devices, ' if devices > 1 else ''}{delay * 1000:.0f} ms delay, heard just now"
        if link in self._heard:
            seconds = now - self._heard[link]
            return "lost", f"Last heard {f'{seconds:.0f} s' if seconds < 60 else f'{seconds // 60:.0f} min'} ago"
        if self._access.admissions.links[link].device:
            return "lost", "Not heard since the controller started"
        return "off", "Not joined yet"

    def _request_rows(self, guest: Guest) -> Iterator[Row]:
        for request in self._access.requests.waiting(self._links[guest.viewer]):
            words = guest.word, request.tag
            answer = partial(Button, words=words, group="setup", primary=True)
            actions = (
                APPROVE.action(self._live.show.game, answer(f"Approve {request.tag}", tone="right")),
                DECLINE.action(self._live.show.game, answer(f"Decline {request.tag}", tone="wrong")),
            )
            detail = f"Asks for {possessive(guest.label)} seat"
            yield Row(f"Device {request.tag}", "waiting", detail, lit=True, actions=actions)

    async def _choose_adapter(self, origin: Origin, word: str) -> None:
        if (adapter := named(self._adapters, word)) is None:
            raise Refusal(
                f"There is no network '{word}'. This machine has: {', '.join(map(str, self._adapters)) or 'none'}."
            )
        # A name outlives the address that a router lends, but cannot tell two addresses of one adapter apart.
        choice = adapter.name if named(self._adapters, adapter.name) == adapter else adapter.address
        await self._rig_file.rewrite(lambda rig: rig.setdefault("web", tomlkit.table()).update(adapter=choice))
        await self._look_at_adapters()

    async def _look_at_adapters(self) -> None:
        access = self._access
        if self._settings.lan:
            self._adapters = await asyncio.to_thread(find_adapters)
        access.address = self._adapter.address if self._adapter else LOOPBACK
        hosts = [
            LOOPBACK,
            "localhost",
            self._rig_file.rig.web.hostname.lower(),
            *(each.address for each in self._adapters),
        ]
        known = access.admissions.origins
        if new := [origin for origin in map(self._origin, filter(None, hosts)) if origin not in known]:
            access.admissions.origins = [*known[-ORIGINS_KEPT:], *new]
            access.save()

    async def _watch_adapters(self) -> None:
        if not (self._settings.lan and self._rig_file.rig.web.enabled):
            return
        # The first heartbeat comes after the line that says `ready`.
        await self._first_heartbeat.wait()
        posted = self._access.address if self._settings.restarted else ""
        while True:
            with self.alarms.guard("The networks could not be read"):
                if posted != self._access.address:
                    posted = self._access.address
                    await self._post_links()
                await self._look_at_adapters()
            await asyncio.sleep(ADAPTER_CHECK_SECONDS)

    async def _post_links(self) -> None:
        *people, overlay = [guest for guest in self._issue() if guest.seat or guest.viewer.role != "player"]
        codes = await asyncio.to_thread(poster, [(guest.label, self._url(guest.viewer)) for guest in people])
        self._announcer.say(f"{codes}\n\n{overlay.label}: {self._url(AUDIENCE, '/overlay')}\n{self._help()}")
