"""Which keys and links may connect, and as what."""

from typing import TYPE_CHECKING, Any

import msgspec

from showctl.client.keys import LOOPBACK, make_keyring
from showctl.controller.joining.admissions import Admissions, read_admissions, read_former_keys, write_admissions
from showctl.controller.joining.requests import JoinRequests
from showctl.engine.show import Show
from showctl.engine.views import find_viewer
from showctl.protocol.commands import Refusal
from showctl.protocol.joining import UNKNOWN_LINK
from showctl.protocol.messages import Hello
from showctl.protocol.roles import Role, Viewer

if TYPE_CHECKING:
    from showctl.controller.controller import Controller

NOT_PAIRED = "This machine is not paired with this show. Get a code from one of its consoles, and add --code."


class Access:
    def __init__(self, port: int) -> None:
        self.keyring = make_keyring(port)
        self.admissions = Admissions("")
        self.knocks = JoinRequests()
        self.seating = False
        """Only the controller that runs the show gives a seat to a device."""
        self.guest_key = ""
        """May connect while a pairing code is open, to present one."""
        self.address = LOOPBACK
        """Where other machines find this one."""
        self.saved = True
        self._port = port
        self._local: dict[str, Role] = {key.public: role for role, key in self.keyring.roles.items()}
        self._former = read_former_keys(port)

    def open(self, show: str) -> None:
        if self.admissions.show != show:
            self.admissions = read_admissions(self._port, show)

    def save(self) -> None:
        self._former += [key for key in self.admissions.machines if key not in self._former]
        self.saved = write_admissions(self._port, self.admissions, self._former)

    def knows(self, key: str) -> bool:
        """Asked at the handshake, and again for every message. Only `admit` grants anything."""
        return self._granted(key) is not None or key == self.guest_key or key in self._former

    def shares_clock(self, key: str, hello: Hello) -> bool:
        return key in self._local and not hello.link

    def admit(self, key: str, hello: Hello, show: Show) -> Viewer:
        """Raises `Refusal`. A producer may look through anybody's eyes."""
        self.open(show.id)
        if (granted := self._granted(key)) is None:
            raise Refusal(NOT_PAIRED)
        if hello.link and granted == "gateway":
            return self._admit_browser(hello.link, hello.device)
        viewer = find_viewer(show, hello.role)
        if hello.link or granted not in (viewer.role, "producer"):
            raise Refusal(f"This key is for the {granted} alone.")
        return viewer

    def entrust(self) -> dict[str, Any]:
        """What a standby needs to let the same clients in. It holds links, but no secret key."""
        entrusted: dict[str, Any] = msgspec.to_builtins(self.admissions)
        return entrusted | {"keys": self.admissions.keys | self._local}

    def inherit(self, entrusted: dict[str, Any]) -> None:
        """Follow it with `dismiss_revoked`."""
        self.admissions = msgspec.convert(entrusted, Admissions)
        self.save()

    def _granted(self, key: str) -> Role | None:
        if machine := self.admissions.machines.get(key):
            return machine.role
        return self._local.get(key) or self.admissions.keys.get(key)

    def _admit_browser(self, link: str, device: str) -> Viewer:
        """Overlays and score feeds give no device, so they can never take a seat or show the crew's view."""
        invitation = self.admissions.links.get(link)
        if invitation is None or not (device or invitation.viewer.role == "audience"):
            raise Refusal(UNKNOWN_LINK)
        if invitation.viewer.role == "player" and invitation.device != device:
            if not self.seating:
                raise Refusal("This controller is not the one that runs the show.")
            if invitation.device:
                raise self.knocks.knock(link, device)
            invitation.device = device
            self.save()
        return invitation.viewer


def dismiss_revoked(controller: "Controller") -> None:
    """A connection outlives its key or link, so whoever takes one away must call this."""
    for peer in controller.peers:
        if not peer.local:
            try:
                controller.access.admit(peer.key, peer.hello, controller.show)
            except Refusal as refusal:
                controller.switchboard.reject(peer, str(refusal))
