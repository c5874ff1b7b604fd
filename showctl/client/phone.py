"""A guest's phone without a browser, for rehearsals, benchmarks and drills. It speaks the public protocol."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from random import uniform
from typing import Any

import aiohttp
from aiohttp.connector import Connection
from msgspec import json

RETRY_SECONDS = 0.1, 1.0
"""Phones that lose a worker together must not all return together."""
MAX_CONNECTING = 200
"""One process is all the phones. With thousands of handshakes in hand, it would miss the pings of those that are in."""
Heard = dict[str, Any]


class _PacedConnector(aiohttp.TCPConnector):
    def __init__(self, tls: ssl.SSLContext | None) -> None:
        super().__init__(limit=0, ssl=tls or True)
        self._turns = asyncio.Semaphore(MAX_CONNECTING)

    async def connect(self, *arguments: Any, **keywords: Any) -> Connection:
        async with self._turns:
            return await super().connect(*arguments, **keywords)


def phone_session(tls: ssl.SSLContext | None = None) -> aiohttp.ClientSession:
    """One serves any number of phones."""
    return aiohttp.ClientSession(connector=_PacedConnector(tls), cookie_jar=aiohttp.DummyCookieJar())


class SimulatedPhone:
    """Like the guest's page, it comes back by itself, and then repeats a response that has not been saved."""

    def __init__(self, link: str, join: dict[str, str], on_message: Callable[["SimulatedPhone", Heard], None]) -> None:
        """`join` has the name, and any team and code."""
        self.name = join["name"]
        self.is_joined = False
        self._link, self._join, self._on_message = link, join, on_message
        self._socket: aiohttp.ClientWebSocketResponse[Any] | None = None
        self._unanswered: Heard | None = None
        self._sending: set[asyncio.Task[None]] = set()

    async def run(self, session: aiohttp.ClientSession, ping_seconds: float | None = None) -> None:
        """Stays in the show until it is cancelled. With `ping_seconds`, it leaves a silent socket, as the page does."""
        while True:
            with suppress(aiohttp.ClientError, OSError):
                async with session.ws_connect(f"{self._link}/socket", heartbeat=ping_seconds) as self._socket:
                    self._send({"type": "hello"})
                    async for message in self._socket:
                        if message.type is aiohttp.WSMsgType.TEXT:
                            self._hear(json.decode(message.data))
            self._socket, self.is_joined = None, False
            await asyncio.sleep(uniform(*RETRY_SECONDS))

    def answer(self, question: str, text: str) -> None:
        self._respond({"type": "answer", "id": question, "text": text})

    def wager(self, question: str, amount: int) -> None:
        self._respond({"type": "wager", "id": question, "amount": amount})

    def ping(self) -> None:
        """Its `pong` shows that the worker has all that was sent before it."""
        self._send({"type": "ping"})

    def _respond(self, response: Heard) -> None:
        self._unanswered = response
        if self.is_joined:
            self._send(response)

    def _hear(self, message: Heard) -> None:
        kind, waiting = message["type"], self._unanswered
        if kind == "welcome":
            self._join = {"token": message["token"]} | self._join
            self._send({"type": "join", **self._join})
        elif kind == "joined":
            self.name, self.is_joined = message["name"], True
            if waiting:
                self._send(waiting)
        elif waiting and kind == "saved" and message | {"type": waiting["type"]} == waiting:
            self._unanswered = None
        self._on_message(self, message)

    def _send(self, message: Heard) -> None:
        async def send(socket: aiohttp.ClientWebSocketResponse[Any]) -> None:
            with suppress(aiohttp.ClientError, OSError):
                await socket.send_frame(json.encode(message), aiohttp.WSMsgType.TEXT)

        if self._socket:
            self._sending.add(task := asyncio.create_task(send(self._socket)))
            task.add_done_callback(self._sending.discard)
