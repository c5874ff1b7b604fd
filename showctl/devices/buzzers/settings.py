"""The rig's `[[buzzer]]` tables."""

from msgspec import Struct


class KeyboardSettings(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="keyboard"):
    keys: tuple[str, ...] = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", "=")
    """In seat order."""


class RaceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The rig's `[race]` table."""

    most_wait_ms: float = 250


BuzzerSettings = KeyboardSettings
DEFAULT_BUZZERS = (KeyboardSettings(),)
