"""Who is looking, or giving an order."""

from typing import Literal

from msgspec import Struct

Role = Literal[
    "producer", "scorekeeper", "host", "player", "audience", "output", "buzzers", "gateway", "standby", "crowd",
    "relay",
]  # fmt: skip
CREW: frozenset[Role] = frozenset({"producer", "scorekeeper", "host"})
CROWD_ROLES: frozenset[Role] = frozenset({"crowd", "relay"})
"""The crowd's worker and the relay link, which get no view and can give no command."""


class Viewer(Struct, frozen=True):
    role: Role
    player: int | None = None

    @property
    def crew(self) -> bool:
        return self.role in CREW

    def may_see(self, player: int) -> bool:
        """Whether this viewer may see that player's secrets."""
        return self.crew or self.player == player


AUDIENCE = Viewer("audience")
PRODUCER = Viewer("producer")
