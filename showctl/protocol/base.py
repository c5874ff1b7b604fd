"""What every message has in common."""

from msgspec import Struct

PROTOCOL_VERSION = 2
"""Raise it when messages or the log's events change in a way that an older showctl could not read."""
OLDEST_CLIENT_VERSION = 1
"""A standby reads the log's events, so it needs the controller's own version."""
DEFAULT_PORT = 7470
PAIRING_PORT_OFFSET = 1
WEB_PORT_OFFSET = 2
STANDBY_PORT_OFFSET = 5
"""For a standby on the show's own machine."""
HEARTBEAT_SECONDS = 0.25
SILENCE_SECONDS = 1.0
MAX_MESSAGE_BYTES = 64 * 1024
"""From a client to the controller."""


class Message(Struct, frozen=True, tag_field="type"):
    pass
