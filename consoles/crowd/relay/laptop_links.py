"""Carries each laptop's WebSocket from the public port to NATS, which checks its key."""

import asyncio
from contextlib import suppress
from typing import Any

import aiohttp
from aiohttp import WSMsgType, web

from showctl.protocol.relay_wire import MAX_PAYLOAD_BYTES
from showctl.rate_limits import TokenBucket

MAX_FRAME_BYTES = MAX_PAYLOAD_BYTES + 4096
BYTES_PER_SECOND = MAX_FRAME_BYTES
MIN_FRAME_COST_BYTES = 1000
"""So that a flood of small frames is held back too."""
PAUSE_SECONDS = 0.05
CONNECT_SECONDS = 5
Socket = web.WebSocketResponse | aiohttp.ClientWebSocketResponse[Any]


class LaptopLinks:
    def __init__(self, nats_url: str) -> None:
        self.open: set[asyncio.BaseTransport | None] = set()
        self._nats_url = nats_url

    async def carry(self, request: web.Request) -> web.WebSocketResponse:
        laptop = web.WebSocketResponse(timeout=1, compress=False, max_msg_size=MAX_FRAME_BYTES)
        if not laptop.can_prepare(request):
            raise web.HTTPBadRequest(text="This address is for a show's laptop.")
        async with aiohttp.ClientSession() as session:
            try:
                nats = await asyncio.wait_for(session.ws_connect(self._nats_url, max_msg_size=0), CONNECT_SECONDS)
            except (aiohttp.ClientError, OSError):
                raise web.HTTPServiceUnavailable(text="The relay's NATS server is not running.") from None
            await laptop.prepare(request)
            self.open.add(transport := request.transport)
            ways = [asyncio.create_task(_copy(*ends)) for ends in ((laptop, nats), (nats, laptop))]
            try:
                await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
            finally:
                self.open.discard(transport)
                for way in ways:
                    way.cancel()
        return laptop


async def _copy(source: Socket, target: Socket) -> None:
    bucket = TokenBucket(BYTES_PER_SECOND)
    with suppress(ConnectionError):
        while (message := await source.receive()).type is WSMsgType.BINARY:
            while not bucket.admits(max(len(message.data), MIN_FRAME_COST_BYTES)):
                await asyncio.sleep(PAUSE_SECONDS)
            await target.send_bytes(message.data)
