"""Which keys and links may connect, and as what."""

from typing import Any

import msgspec

from showctl.client.keys import LOOPBACK, make_keyring
from showctl.controller.clock import ShowClock
from showctl.controller.joining.admissions import Admissions, read_admissions, read_former_keys, save_admissions
from showctl.controller.joining.requests import TURNED_AWAY, JoinRequests, SeatRefusal, rejection
from showctl.controller.peers import Peers
from showctl.controller.private_files import PrivateFiles
from showctl.engine.show import Show
from showctl.engine.views import find_viewer
from showctl.protocol.commands import Refusal
from showctl.protocol.joining import UNKNOWN_LINK
from showctl.protocol.messages import Hello
from showctl.protocol.roles import Role, Viewer

NOT_PAIRED = "This machine is not paired with this show. Get a code from one of its consoles, and add --code."


class Access:
    def __init__(self, port: int, clock: ShowClock, files: PrivateFiles) -> None:
        self.keyring = make_keyring(port)
        self.admissions = Admissions("")
        self.requests = JoinRequests(clock)
        self.seating = False
        """Only the controller that runs the show gives a seat to a device."""
        self.guest_key = ""
        """May connect while a pairing code is open, to present one."""
        self.address = LOOPBACK
        """Where other machines find this one."""
        self.crowd_origin = ""
        """Where this machine serves the crowd, if the show has one."""
        self.files = files
        self._port = port
        self._local: dict[str, Role] = {key.public: role for role, key in self.keyring.roles.items()}
        self._former = read_former_keys(port)

    def open(self, show: str) -> None:
        if self.admissions.show != show:
            self.admissions = read_admissions(self._port, show)

    def save(self) -> None:
        """Begins to save who has been let in. `files.until_saved` waits for it."""
        self._former += [key for key in self.admissions.machines if key not in self._former]
        save_admissions(self.files, self._port, self.admissions, self._former)

    def knows(self, key: str) -> bool:
        """Whether a key may connect and send messages. Only `admit` grants it anything."""
        return self.role_of(key) is not None or key == self.guest_key or key in self._former

    def add_local_key(self, key: str, role: Role) -> None:
        self._local[key] = role

    def shares_clock(self, key: str, hello: Hello) -> bool:
        return key in self._local and not hello.link

    def admit(self, key: str, hello: Hello, show: Show) -> Viewer:
        """Whose view this client gets. Raises `Refusal`. The producer's key may ask for anybody's."""
        self.open(show.id)
        if (granted := self.role_of(key)) is None:
            raise Refusal(NOT_PAIRED)
        if hello.link and granted == "gateway":
            return self._admit_browser(hello.link, hello.device)
        viewer = find_viewer(show, hello.role)
        if hello.link or granted not in (viewer.role, "producer"):
            raise Refusal(f"This key is for the {granted} alone.")
        return viewer

    def copy_for_standby(self) -> dict[str, Any]:
        """What a standby needs to let the same clients in. It holds links and the relay's key, but no machine's."""
        copy: dict[str, Any] = msgspec.to_builtins(self.admissions)
        return copy | {"keys": self.admissions.keys | self._local}

    def take_copy(self, copy: dict[str, Any]) -> None:
        """Lets in whomever the primary does. Follow it with `dismiss_revoked`."""
        self.admissions = msgspec.convert(copy, Admissions)
        self.save()

    def dismiss_revoked(self, peers: Peers, show: Show) -> None:
        """Rejects the connected peers whose key or link has been taken away."""
        for peer in peers:
            if not peer.local:
                try:
                    self.admit(peer.key, peer.hello, show)
                except Refusal as refusal:
                    peers.reject(peer, rejection(refusal))

    def role_of(self, key: str) -> Role | None:
        if machine := self.admissions.machines.get(key):
            return machine.role
        return self._local.get(key) or self.admissions.keys.get(key)

    def _admit_browser(self, link: str, device: str) -> Viewer:
        """Admits by link. Overlays and score feeds give no device, so they never get a seat or the crew's view."""
        invitation = self.admissions.links.get(link)
        if invitation is None or not (device or invitation.viewer.role == "audience"):
            raise Refusal(UNKNOWN_LINK)
        if invitation.viewer.role == "player" and invitation.device != device:
            if cause := invitation.turned_away.get(device):
                raise SeatRefusal(TURNED_AWAY[cause], cause)
            if not self.seating:
                raise Refusal("This controller is not the one that runs the show.")
            if invitation.device:
                raise self.requests.ask(link, device)
            invitation.device = device
            self.save()
        return invitation.viewer
