"""The two ways of marking where a packet ends on a TCP stream."""

from collections.abc import Iterator

from showctl.devices.osc.wire import MAX_PACKET_BYTES, Malformed

END, ESCAPE, ESCAPED_END, ESCAPED_ESCAPE = b"\xc0", b"\xdb", b"\xdb\xdc", b"\xdb\xdd"


class LengthFraming:
    """OSC 1.0: four bytes of length before each packet."""

    def __init__(self) -> None:
        self._unread = bytearray()

    @staticmethod
    def frame(packet: bytes) -> bytes:
        return len(packet).to_bytes(4) + packet

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Yields the packets that `data` completes. Raises `Malformed` when the stream has lost its place for good."""
        self._unread += data
        while len(self._unread) >= 4:
            size = int.from_bytes(self._unread[:4])
            if size > MAX_PACKET_BYTES:
                raise Malformed("It does not send length-prefixed OSC")
            if len(self._unread) < 4 + size:
                return
            packet = bytes(self._unread[4 : 4 + size])
            del self._unread[: 4 + size]
            if packet:
                yield packet


class SlipFraming:
    """OSC 1.1: an END byte on either side of each packet, though some senders write only one."""

    def __init__(self) -> None:
        self._unread = b""

    @staticmethod
    def frame(packet: bytes) -> bytes:
        return END + packet.replace(ESCAPE, ESCAPED_ESCAPE).replace(END, ESCAPED_END) + END

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Yields the packets that `data` completes. Raises `Malformed` when one is far too long."""
        *frames, self._unread = (self._unread + data).split(END)
        for frame in filter(None, frames):
            yield frame.replace(ESCAPED_END, END).replace(ESCAPED_ESCAPE, ESCAPE)
        if len(self._unread) > 2 * MAX_PACKET_BYTES:
            raise Malformed("It does not send SLIP-framed OSC")


Framing = LengthFraming | SlipFraming
