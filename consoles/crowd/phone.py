"""One phone's connection: what it may send, and how it is written to."""

import asyncio
import struct
from dataclasses import dataclass, field

from msgspec import json

from showctl.protocol.crowd_wire import Guest
from showctl.rate_limits import TokenBucket

MESSAGES_PER_SECOND = 5
MAX_BURST_MESSAGES = 40
MAX_DROPPED_MESSAGES = 40
MAX_UNREAD_BYTES = 256 * 1024
"""Beyond what the system holds for it. A phone further behind is cut off, and gets the present on its return."""
FINAL_TEXT_FRAME = 0x81


def frame(kind: str, /, **fields: object) -> bytes:
    """A message as a whole WebSocket frame, so that one for many phones is built once."""
    payload = json.encode({"type": kind, **fields})
    if (size := len(payload)) < 126:
        return struct.pack("!BB", FINAL_TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", FINAL_TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", FINAL_TEXT_FRAME, 127, size) + payload


@dataclass(eq=False, slots=True)
class Phone:
    transport: asyncio.WriteTransport
    is_page: bool = False
    """It has said hello, and so is sent what a page needs besides the game."""
    token: str = ""
    key: str = ""
    """Both are set from its join until that is refused."""
    guest: Guest | None = None
    told_standing: tuple[object, object] | None = None
    told_limit: int | None = None
    """The last of each that it was sent."""
    dropped: int = 0
    bucket: TokenBucket = field(default_factory=lambda: TokenBucket(MESSAGES_PER_SECOND, MAX_BURST_MESSAGES))

    def admits_message(self) -> bool:
        """Counts a message against its rate. A phone that goes on flooding is cut off."""
        if self.bucket.admits():
            self.dropped = max(0, self.dropped - 1)
            return True
        self.dropped += 1
        if self.dropped > MAX_DROPPED_MESSAGES:
            self.transport.abort()
        return False

    def write(self, frames: bytes) -> None:
        """Never waits, so that no phone holds up another."""
        if self.transport.get_write_buffer_size() + len(frames) > MAX_UNREAD_BYTES:
            self.transport.abort()
        elif not self.transport.is_closing():
            self.transport.write(frames)

    def refuse(self, reason: str, cause: str, question: str | None = None) -> None:
        about = {} if question is None else {"id": question}
        self.write(frame("refused", reason=reason, cause=cause, **about))
