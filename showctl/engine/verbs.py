"""The kinds of command that the engine tells apart."""

from showctl.protocol.roles import Role

SET_UP = frozenset({"rename", "add-player", "swap"})
PRODUCER_ONLY = frozenset({"lock", "unlock", "message"})
NOT_FOR_HOST = PRODUCER_ONLY | SET_UP | {"adjust", "overturn", "refund", "fire", "advance", "tiebreak"}
TIMELESS = PRODUCER_ONLY | SET_UP | {"adjust", "buzz", "hold", "resume", "fire", "slide", "media"}
"""They mean the same whatever has just happened."""


def denied(role: Role) -> frozenset[str]:
    return NOT_FOR_HOST if role == "host" else PRODUCER_ONLY if role == "scorekeeper" else frozenset()
