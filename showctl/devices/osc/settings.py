"""The rig's `[osc]`, `[[desk]]` and `[[trigger]]` tables."""

from msgspec import Struct


class OscSettings(Struct, frozen=True, forbid_unknown_fields=True):
    listen: str | None = None


class DeskSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: str


class TriggerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    address: str
    command: str
