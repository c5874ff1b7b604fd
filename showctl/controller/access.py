"""Which keys may connect, and as what."""

from typing import Any

from showctl.client.keys import make_keyring
from showctl.engine.show import Show
from showctl.engine.views import find_viewer
from showctl.protocol.commands import Refusal
from showctl.protocol.messages import Hello
from showctl.protocol.roles import Role, Viewer


class Access:
    def __init__(self, port: int) -> None:
        self.keyring = make_keyring(port)
        self._local: dict[str, Role] = {key.public: role for role, key in self.keyring.roles.items()}
        self._entrusted: dict[str, Role] = {}

    def knows(self, key: str) -> bool:
        """Asked at the handshake, and again for every message: a revoked key keeps its connection."""
        return key in self._local or key in self._entrusted

    def shares_clock(self, key: str, hello: Hello) -> bool:
        return key in self._local and not hello.link

    def admit(self, key: str, hello: Hello, show: Show) -> Viewer:
        """Raises `Refusal`. A producer may look through anybody's eyes."""
        granted, viewer = self._local.get(key) or self._entrusted[key], find_viewer(show, hello.role)
        if granted not in (viewer.role, "producer"):
            raise Refusal(f"This key is for the {granted} alone.")
        return viewer

    def entrust(self) -> dict[str, Any]:
        """What a standby needs to let the same clients in. It holds no secret key."""
        return {"keys": self._entrusted | self._local}

    def inherit(self, entrusted: dict[str, Any]) -> None:
        self._entrusted = dict(entrusted["keys"])
