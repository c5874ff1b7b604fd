"""Sockets that carry OSC packets, and never make the loop wait."""

import asyncio
import os
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Protocol

from showctl.devices.osc.framing import Framing
from showctl.devices.osc.settings import numeric
from showctl.devices.osc.wire import MAX_PACKET_BYTES
from showctl.ports import socket_trouble

Address = IPv4Address | IPv6Address

CONNECT_SECONDS = 2
MAX_UNSENT_BYTES = 16 * 1024
MAX_UNACKNOWLEDGED_SECONDS = 4
TCP_USER_TIMEOUT, TCP_MAXRT, TCP_RXT_CONNDROPTIME = 18, 5, 0x80
GIVE_UP_OPTIONS = {
    "linux": (TCP_USER_TIMEOUT, MAX_UNACKNOWLEDGED_SECONDS * 1000),
    "win32": (TCP_MAXRT, MAX_UNACKNOWLEDGED_SECONDS),
    "darwin": (TCP_RXT_CONNDROPTIME, MAX_UNACKNOWLEDGED_SECONDS),
}
"""Each system's option for how long it sends unacknowledged data again. Python names only the first."""
READ_BYTES = 2048
"""Little at a time, so that a talkative desk takes turns with the game."""


class OscSocket(Protocol):
    """An open socket to one desk."""

    def send(self, packet: bytes) -> None:
        """Sends a packet now, or raises `OSError`. Nothing is kept for later."""

    async def listen(self, hear: Callable[[bytes], None]) -> None:
        """Passes each packet that arrives to `hear`. It ends only by raising `OSError` or `Malformed`."""

    def finish(self) -> bool:
        """Says that no more will come. If it gives True, `listen` ends once the desk has read the rest."""

    def close(self) -> None:
        """Closes at once, and drops whatever the system has not yet delivered."""


def explain(error: BaseException) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "Nothing is listening there"
    if isinstance(error, socket.gaierror):
        return "That host name is not known"
    if isinstance(error, OSError) and error.errno:
        return socket_trouble(error.errno)
    return str(error) or "It does not answer"


async def resolve(host: str) -> Address:
    if address := numeric(host):
        return address
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_DGRAM)
    return min((ip_address(place[0]) for *_, place in found), key=lambda address: address.version)


def bind_udp(address: Address, port: int) -> socket.socket:
    bound = socket.socket(socket.AF_INET if address.version == 4 else socket.AF_INET6, socket.SOCK_DGRAM)
    try:
        bound.setblocking(False)
        bound.bind((str(address), port))
    except OSError:
        bound.close()
        raise
    return bound


def receive_udp(bound: socket.socket) -> tuple[bytes, str, int] | None:
    """Reads a packet, with its sender's host and port.

    It gives None if nothing came after all: Windows reports a closed port, from an earlier send, in this way.
    """
    with suppress(OSError):
        packet, (host, port, *_) = bound.recvfrom(MAX_PACKET_BYTES)
        return packet, host.removeprefix("::ffff:"), port
    return None


class UdpSocket:
    """OSC over UDP.

    It is unconnected, since desks answer from any port, and a refusal of one datagram would cost the next.
    """

    def __init__(self, address: Address, port: int, reply_port: int) -> None:
        self._target = str(address), port
        anywhere, loopback = ("0.0.0.0", "127.0.0.1") if address.version == 4 else ("::", "::1")
        self._senders = {str(address), loopback} if address.is_loopback else {str(address)}
        self._socket = bind_udp(ip_address(loopback if address.is_loopback else anywhere), reply_port)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)

    def send(self, packet: bytes) -> None:
        self._socket.sendto(packet, self._target)

    async def listen(self, hear: Callable[[bytes], None]) -> None:
        def read() -> None:
            if (arrival := receive_udp(self._socket)) and arrival[1] in self._senders:
                hear(arrival[0])

        loop = asyncio.get_running_loop()
        loop.add_reader(self._socket, read)
        await loop.create_future()

    def finish(self) -> bool:
        return False

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()


class TcpSocket:
    """OSC over TCP, in either framing."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, framing: Framing) -> None:
        self._reader, self._writer, self._framing = reader, writer, framing
        self._socket = writer.get_extra_info("socket")
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, MAX_UNSENT_BYTES)
        # Otherwise a cable that is plugged back in delivers minutes of old stings. Wine lacks the option.
        with suppress(KeyError, OSError):
            self._socket.setsockopt(socket.IPPROTO_TCP, *GIVE_UP_OPTIONS[sys.platform])

    @classmethod
    async def open(cls, address: Address, port: int, framing: Framing) -> "TcpSocket":
        async with asyncio.timeout(CONNECT_SECONDS):
            return cls(*await asyncio.open_connection(str(address), port), framing)

    def send(self, packet: bytes) -> None:
        if self._writer.is_closing():
            raise ConnectionError("It closed the connection")
        if self._writer.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            raise ConnectionError("It has stopped reading")
        self._writer.write(self._framing.frame(packet))

    async def listen(self, hear: Callable[[bytes], None]) -> None:
        while data := await self._reader.read(READ_BYTES):
            for packet in self._framing.feed(data):
                hear(packet)
            await asyncio.sleep(0)
        raise ConnectionError("It closed the connection")

    def finish(self) -> bool:
        with suppress(OSError):
            self._writer.write_eof()
        return True

    def close(self) -> None:
        with suppress(OSError):
            linger = struct.pack("HH" if os.name == "nt" else "ii", 1, 0)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        self._writer.transport.abort()
