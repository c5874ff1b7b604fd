"""One msgpack object per ZeroMQ message."""

import msgspec

from showctl.protocol import (
    buzzers,
    crowd_lists,
    crowd_wire,
    disputes,
    following,
    joining,
    media,
    messages,
    outputs,
    parts,
    relay_link,
    replay,
    traffic,
)
from showctl.protocol.base import Message

ToController = (
    messages.ToController
    | buzzers.ToController
    | outputs.ToController
    | joining.ToController
    | traffic.ToController
    | following.ToController
    | disputes.ToController
    | media.ToController
    | parts.ToController
    | crowd_lists.ToController
    | crowd_wire.ToController
    | relay_link.ToController
)
ToClient = (
    messages.ToClient
    | buzzers.ToClient
    | outputs.ToClient
    | joining.ToClient
    | traffic.ToClient
    | following.ToClient
    | disputes.ToClient
    | replay.ToClient
    | media.ToClient
    | parts.ToClient
    | crowd_lists.ToClient
    | crowd_wire.ToClient
    | relay_link.ToClient
)

encode = msgspec.msgpack.Encoder().encode
_for_controller: msgspec.msgpack.Decoder[Message] = msgspec.msgpack.Decoder(ToController)
_for_client: msgspec.msgpack.Decoder[Message] = msgspec.msgpack.Decoder(ToClient)
MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def decode_for_controller(frame: bytes) -> Message | None:
    """None if it is malformed."""
    return _decode(_for_controller, frame)


def decode_for_client(frame: bytes) -> Message | None:
    return _decode(_for_client, frame)


def _decode(decoder: msgspec.msgpack.Decoder[Message], frame: bytes) -> Message | None:
    try:
        return decoder.decode(frame)
    except MALFORMED:
        return None
