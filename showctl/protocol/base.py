"""What every message has in common."""

from msgspec import Struct

DEFAULT_PORT = 7470
PAIRING_PORT_OFFSET = 1
WEB_PORT_OFFSET = 2
HEARTBEAT_SECONDS = 0.25
SILENCE_SECONDS = 1.0
MAX_MESSAGE_BYTES = 64 * 1024
"""From a client to the controller."""


class Message(Struct, frozen=True, tag_field="type"):
    pass
