"""Cues are meanings; a rig or an output decides what they do."""

from msgspec import Struct


class Cue(Struct, frozen=True, omit_defaults=True):
    """Holds only what the audience may see."""

    name: str
    sting: bool = False
    """A sting happens once. Anything else is a look, which stands and may be sent again."""
    seat: int | None = None
    player: str = ""
    score: int | None = None
    value: int | None = None
