"""The base of the engine's immutable states."""

from typing import Any, Self

from msgspec import Struct, structs


class State(Struct, frozen=True):
    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)
