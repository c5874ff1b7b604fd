"""A phone that speaks the pages' protocol to a real gateway."""

import asyncio
from time import perf_counter
from typing import Self
from urllib.parse import urlsplit

import aiohttp
import msgspec

from showctl.protocol.base import Message
from showctl.protocol.buzzers import ButtonsPressed
from showctl.protocol.messages import Echo, Heartbeat


class Phone:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, beat: Heartbeat) -> None:
        self.beat = beat
        self._socket = socket
        self._won = asyncio.Event()
        self.listening = asyncio.create_task(self._listen())

    @classmethod
    async def join(cls, session: aiohttp.ClientSession, link: str) -> Self:
        """Opens the link over loopback, whatever address it names, once the gateway has started."""
        url = urlsplit(link)
        origin = f"http://127.0.0.1:{url.port}"
        while True:
            try:
                socket = await session.ws_connect(f"{origin}{url.path}/socket?device=simulated", origin=origin)
            except aiohttp.ClientConnectorError:
                await asyncio.sleep(0.2)
            else:
                return cls(socket, msgspec.json.decode(await socket.receive_str(), type=Heartbeat))

    async def send(self, message: Message) -> None:
        await self._socket.send_str(msgspec.json.encode(message).decode())

    def pressed(self) -> ButtonsPressed:
        return ButtonsPressed("phone", (), perf_counter(), self.beat.run, self.beat.time)

    async def press(self) -> float | None:
        """Presses, and gives the seconds until this phone is told that it has won, or None if it did not win."""
        self._won.clear()
        await self.send(press := self.pressed())
        try:
            await asyncio.wait_for(self._won.wait(), 1)
        except TimeoutError:
            return None
        return perf_counter() - press.stamp

    async def _listen(self) -> None:
        async for frame in self._socket:
            message = msgspec.json.decode(frame.data)
            if message["type"] == "heartbeat":
                self.beat = msgspec.convert(message, Heartbeat)
                await self.send(Echo(self.beat.time, perf_counter()))
            elif message["type"] == "view":
                view = message["view"]
                if any(lamp["player"] == view["player"] and lamp["state"] == "won" for lamp in view["lamps"]):
                    self._won.set()
