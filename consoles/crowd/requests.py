"""What a phone may send."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from showctl.protocol.codec import MALFORMED
from showctl.protocol.commands import Refusal
from showctl.protocol.crowd_wire import MAX_TYPED_CHARACTERS, Count

MAX_REQUEST_BYTES = 8 * 1024
Typed = Annotated[str, Meta(max_length=MAX_TYPED_CHARACTERS)]


class HelloRequest(Struct):
    pass


class PingRequest(Struct):
    """A page cannot see WebSocket pings."""


class JoinRequest(Struct):
    name: Typed | None = None
    team: Typed | None = None
    code: Typed | None = None
    token: Typed | None = None


class AnswerRequest(Struct):
    id: Typed
    text: Typed


class WagerRequest(Struct):
    id: Typed
    amount: Count


Request = HelloRequest | PingRequest | JoinRequest | AnswerRequest | WagerRequest
KINDS: dict[str, type[Request]] = {
    "hello": HelloRequest,
    "ping": PingRequest,
    "join": JoinRequest,
    "answer": AnswerRequest,
    "wager": WagerRequest,
}
_decode = msgspec.json.Decoder(dict[str, Any]).decode


def read_request(text: str | bytes) -> Request | None:
    """None for a type that is not known. Raises `Refusal` for a bad message."""
    try:
        fields = _decode(text)
    except MALFORMED:
        raise Refusal("A message must be one JSON object.") from None
    kind = fields.get("type")
    if not isinstance(kind, str) or kind not in KINDS:
        return None
    try:
        return msgspec.convert(fields, KINDS[kind])
    except msgspec.ValidationError as error:
        raise Refusal(f"That {kind} cannot be read: {error}.") from None
