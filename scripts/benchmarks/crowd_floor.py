"""The least that any server could do for a crowd: prebuilt frames on bare sockets, with no rules and no log."""

import asyncio
import base64
import hashlib
import re
from multiprocessing.connection import Connection
from typing import cast

from consoles.crowd.phone import frame
from consoles.crowd.server import BACKLOG
from showctl.client.keys import LOOPBACK
from showctl.client.open_files import allow_many_open_files

WEBSOCKET_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
UPGRADE = b"HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Accept: %b\r\n\r\n"
GREETINGS = frame("welcome", token="t"), frame("joined", name="Guest")
SAVED = frame("saved", id="1", text="Response")


class BareSocket(asyncio.Protocol):
    """It reads no frame. A phone's first two are its hello and its join, and the rest are answers."""

    def __init__(self, transports: list[asyncio.Transport]) -> None:
        self._transports, self._replies = transports, iter(GREETINGS)
        self._is_upgraded = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self._is_upgraded:
            self._transport.write(next(self._replies, SAVED))
        elif key := re.search(rb"Sec-WebSocket-Key: (\S+)", data):
            self._is_upgraded = True
            self._transport.write(UPGRADE % base64.b64encode(hashlib.sha1(key[1] + WEBSOCKET_GUID).digest()))
            self._transports.append(self._transport)


def serve_floor(pipe: Connection) -> None:
    """Sends its link down the pipe, and then writes each frame that comes up it to every phone."""
    allow_many_open_files()
    loop, transports = asyncio.SelectorEventLoop(), list[asyncio.Transport]()

    def broadcast() -> None:
        data = pipe.recv()
        for transport in transports:
            transport.write(data)

    server = loop.run_until_complete(loop.create_server(lambda: BareSocket(transports), LOOPBACK, 0, backlog=BACKLOG))
    loop.add_reader(pipe.fileno(), broadcast)
    pipe.send(f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}/floor")
    loop.run_forever()
