"""The rig's pictures and sound, and what the processes that make them are told."""

from msgspec import Struct

from showctl.protocol.base import Message
from showctl.protocol.theme import Theme


class OutputSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = "programme"


class SoundSettings(Struct, frozen=True, forbid_unknown_fields=True):
    mute: bool = False


class Briefing(Message, frozen=True, tag="briefing"):
    theme: Theme


class OutputReport(Message, frozen=True, tag="output-report"):
    name: str


ToController = OutputReport
ToClient = Briefing
