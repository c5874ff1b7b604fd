"""How tablets, phones and other machines get in."""

from msgspec import Struct

from showctl.protocol.base import Message


class WebSettings(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool = True


class Pair(Message, frozen=True, tag="pair"):
    code: str


class Paired(Message, frozen=True, tag="paired"):
    role: str


ToController = Pair
ToClient = Paired
