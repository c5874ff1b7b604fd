"""Lets in other machines, each with a code that works once."""

import asyncio
import secrets
from typing import NamedTuple, get_args

import msgspec

from showctl.client.keys import LOOPBACK, KeyPair
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.joining.access import Access
from showctl.controller.joining.admissions import PairedMachine
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peers
from showctl.controller.router import Arrival
from showctl.controller.service import Handlers, Service
from showctl.controller.settings import Settings
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import PAIR, UNPAIR
from showctl.engine.director import Origin
from showctl.engine.records import Noted
from showctl.ports import require_free_port
from showctl.protocol.actions import Choice, Input
from showctl.protocol.base import PAIRING_PORT_OFFSET
from showctl.protocol.commands import Refusal
from showctl.protocol.joining import (
    CODE_SECRET_LENGTH,
    Pair,
    Paired,
    PairedRole,
    PairingKeys,
    new_secret,
    pairing_code,
)
from showctl.protocol.messages import Rejected
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

CODE_SECONDS = 300
MAX_WRONG_CODES = 5
KEY_LENGTH = 40
PARTS: dict[PairedRole, tuple[str, str]] = {
    "host": ("Host console", "console host"),
    "scorekeeper": ("Scorekeeper console", "console scorekeeper"),
    "producer": ("Producer console", "console producer"),
    "output": ("Picture", "graphics"),
    "buzzers": ("Buzzers", "buzzers"),
    "standby": ("Standby", "standby"),
}
"""What each role is called, and the command that starts it."""


class Offer(NamedTuple):
    code: str
    expires: float

    def __str__(self) -> str:
        return "-".join(self.code[start : start + 4] for start in range(0, len(self.code), 4))


def may_pair(viewer: Viewer) -> list[PairedRole]:
    """The roles that this viewer may let in: none with more rights than their own."""
    if viewer.role == "producer":
        return list(get_args(PairedRole))
    return ["host", "scorekeeper", "output", "buzzers"] if viewer.role == "scorekeeper" else []


class Pairing(Service):
    def __init__(
        self,
        live: LiveShow,
        peers: Peers,
        access: Access,
        clock: ShowClock,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._access, self._clock = live, peers, access, clock
        self._settings, self._announcer = settings, announcer
        self._offers: dict[PairedRole, Offer] = {}
        self._wrong_codes = 0
        self._key_server: asyncio.Server | None = None
        self._opening = asyncio.Lock()
        self._guest = KeyPair.new()

    async def start(self) -> None:
        self._access.open(self._live.show.id)

    async def close(self) -> None:
        self._offers.clear()
        self.beat()
        await super().close()

    def handlers(self) -> Handlers:
        return {PAIR: self._offer_code, UNPAIR: self._unpair}

    def stranger(self, arrival: Arrival) -> None:
        if isinstance(arrival.message, Pair):
            try:
                self._accept(arrival.message, arrival.address)
            except Refusal as refusal:
                self._peers.answer_stranger(arrival.route, Rejected(str(refusal)))
            else:
                self.tasks.spawn("A pairing could not be confirmed", self._confirm(arrival.route))

    def beat(self) -> None:
        now = self._clock.now()
        self._offers = {role: offer for role, offer in self._offers.items() if offer.expires > now}
        if self._key_server and not self._offers:
            self._key_server.close()
            self._key_server, self._access.guest_key = None, ""

    def section(self, viewer: Viewer) -> Section | None:
        roles = may_pair(viewer)
        machines = self._access.admissions.machines
        if not roles or not (self._settings.lan or machines or self._offers):
            return None
        rows = [self._offer_row(role, offer) for role, offer in self._offers.items() if role in roles]
        rows += [self._machine_row(key, machine, viewer) for key, machine in machines.items()]
        parts = Input("choice", "Part", choices=tuple(Choice((role,), PARTS[role][0]) for role in roles))
        return Section(
            "Other machines",
            tuple(rows),
            (PAIR.action(self._live.show.game, Button("Pair a machine", inputs=(parts,), group="setup")),),
            help=f"A code works once, for {CODE_SECONDS // 60} minutes. The machine stays paired for this show.",
        )

    async def _offer_code(self, origin: Origin, word: str) -> None:
        roles = may_pair(origin.viewer)
        role = next((role for role in roles if role == word.casefold()), None)
        if role is None:
            raise Refusal(f"The {origin.viewer.role} can pair these: {', '.join(roles)}.")
        async with self._opening:
            self._key_server = self._key_server or await self._serve_keys()
        code = pairing_code(new_secret(CODE_SECRET_LENGTH), self._access.keyring.server.public)
        offer = self._offers[role] = Offer(code, self._clock.now() + CODE_SECONDS)
        self._wrong_codes, self._access.guest_key = 0, self._guest.public
        self._announcer.say(f"To pair, within {CODE_SECONDS // 60} minutes: {self._instruction(role, offer)}")

    async def _serve_keys(self) -> asyncio.Server:
        settings, server = self._settings, self._access.keyring.server
        port = settings.port + PAIRING_PORT_OFFSET

        def tell(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            writer.write(msgspec.json.encode(PairingKeys(server.public, self._guest.public, self._guest.secret)))
            writer.close()

        try:
            require_free_port(port)
            return await asyncio.start_server(tell, "0.0.0.0" if settings.lan else LOOPBACK, port)
        except OSError:
            raise Refusal(f"Pairing needs port {port}, which another program is using.") from None

    def _accept(self, request: Pair, address: str) -> None:
        access = self._access
        given = request.code.encode()
        role = next(
            (role for role, offer in self._offers.items() if secrets.compare_digest(offer.code.encode(), given)), None
        )
        if role is None:
            self._wrong_codes += 1
            if self._wrong_codes >= MAX_WRONG_CODES and self._offers:
                self._offers.clear()
                self.alarms.add(f"Pairing was cancelled after {MAX_WRONG_CODES} wrong codes, the last from {address}.")
            raise Refusal("That code has expired or has been used. Get a new one from a console.")
        if role != request.role:
            raise Refusal(f"That code is for 'showctl {PARTS[role][1]}'. Get one for this part.")
        if len(request.key) != KEY_LENGTH or access.knows(request.key):
            raise Refusal("Pairing needs a new key.")
        del self._offers[role]
        machines = access.admissions.machines
        number = 1 + max((machine.number for machine in machines.values()), default=0)
        name = " ".join(request.machine.split()) or address
        machines[request.key] = PairedMachine(role, name, number)
        access.save()
        self._live.note(Noted("pairing", f"{PARTS[role][0]} paired on {name}"))

    async def _confirm(self, route: bytes) -> None:
        await self._access.files.until_saved()
        self._peers.answer_stranger(route, Paired())

    async def _unpair(self, origin: Origin, number: int) -> None:
        access = self._access
        for key, machine in access.admissions.machines.items():
            if machine.number == number:
                if machine.role not in may_pair(origin.viewer):
                    raise Refusal("Only the producer may unpair that machine.")
                del access.admissions.machines[key]
                access.save()
                access.dismiss_revoked(self._peers, self._live.show)
                await access.files.until_saved()
                return
        raise Refusal(f"There is no paired machine {number}.")

    def _instruction(self, role: PairedRole, offer: Offer) -> str:
        host = self._access.address
        return f"showctl {PARTS[role][1]} --host {host} --port {self._settings.port} --code {offer}"

    def _offer_row(self, role: PairedRole, offer: Offer) -> Row:
        minutes = 1 + int(offer.expires - self._clock.now()) // 60
        detail = f"Within {minutes} min, run there: {self._instruction(role, offer).removesuffix(str(offer))}CODE"
        return Row(f"Code for: {PARTS[role][0]}", "waiting", detail, str(offer))

    def _machine_row(self, key: str, machine: PairedMachine, viewer: Viewer) -> Row:
        address = next((peer.address for peer in self._peers if peer.key == key), None)
        unpair = Button("Unpair", words=(str(machine.number),), group="setup", tone="danger")
        return Row(
            f"{machine.number}. {PARTS[machine.role][0]} on {machine.name}",
            "good" if address else "off",
            address or "Not connected",
            actions=(UNPAIR.action(self._live.show.game, unpair),) if machine.role in may_pair(viewer) else (),
        )
