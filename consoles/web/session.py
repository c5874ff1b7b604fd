"""Relays between one browser's WebSocket and the controller. Rights, staleness and repeats are judged there."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import structs

from consoles.web.files import Files
from consoles.web.limits import BURST, BYTES_A_MESSAGE, MESSAGES_A_SECOND, ConnectionLimits
from consoles.web.relay import ControllerRelay
from showctl.protocol.base import WEB_PORT_OFFSET, Message
from showctl.protocol.buzzers import ButtonsPressed
from showctl.protocol.codec import MALFORMED
from showctl.protocol.joining import UNKNOWN_LINK
from showctl.protocol.messages import Echo, Heartbeat, Hello, Order, Rejected, Reply, Status, Viewed
from showctl.protocol.outputs import Briefing
from showctl.rate_limits import TokenBucket

TOO_FAST = "That was too much at once, so it was not carried out."
MAX_UNSENT_MESSAGES = 200
Opener = Callable[[Hello, Callable[[Message], None]], ControllerRelay]
_decoder: msgspec.json.Decoder[Echo | Order | ButtonsPressed] = msgspec.json.Decoder(Echo | Order | ButtonsPressed)


class BrowserSession:
    def __init__(self, socket: web.WebSocketResponse, hello: Hello, door: ConnectionLimits, files: Files) -> None:
        self._socket, self._hello, self._door, self._files = socket, hello, door, files
        self._allowance = TokenBucket(MESSAGES_A_SECOND, BURST)
        self._refused = 0
        self._unsent: dict[object, Message] = {}
        """Only the latest of each kind, so that a slow browser catches up at once."""
        self._posted = asyncio.Event()

    async def run(self, open_channel: Opener) -> None:
        channel, writing = open_channel(self._hello, self._hear), asyncio.create_task(self._write())
        channel.echo = False
        try:
            async for frame in self._socket:
                if frame.type is not WSMsgType.TEXT or not self._take(frame.data, channel):
                    break
        finally:
            channel.close()
            writing.cancel()
        await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)

    def _take(self, text: str, channel: ControllerRelay) -> bool:
        """False if the browser has forfeited its socket."""
        try:
            message = _decoder.decode(text)
        except MALFORMED:
            return False
        if not self._allowance.admits(1 + len(text) // BYTES_A_MESSAGE):
            if isinstance(message, Order):
                self._post(Reply(message.id, TOO_FAST))
            self._refused += 1
            return self._refused < BURST
        self._refused = max(0, self._refused - 1)
        if isinstance(message, ButtonsPressed):
            message = ButtonsPressed("phone", (), message.stamp, message.run, message.beat)
        channel.send(message)
        return True

    def _hear(self, message: Message) -> None:
        match message:
            case Heartbeat(partner=partner):
                self._allowance = self._door.allowance(self._hello.link, self._hello.device)
                gateway = partner and structs.replace(partner, port=partner.port + WEB_PORT_OFFSET, server_key="")
                self._post(structs.replace(message, partner=gateway))
            case Viewed():
                self._post(Viewed(self._files.in_view(message.view)))
            case Briefing():
                self._post(Briefing(self._files.in_theme(message.theme)))
            case Status():
                self._post(_without_links(message))
            case Rejected():
                if message.reason != UNKNOWN_LINK:
                    self._door.prove(self._hello.link)
                elif self._hello.device:
                    self._door.disprove(self._hello.link)
                self._unsent.clear()
                self._post(message)
            case Reply():
                self._post(message)

    def _post(self, message: Message) -> None:
        kind = message.id if isinstance(message, Reply) else type(message)
        if not isinstance(message, Reply) or len(self._unsent) < MAX_UNSENT_MESSAGES:
            self._unsent[kind] = message
            self._posted.set()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._posted.wait()
                self._posted.clear()
                while self._unsent:
                    message = self._unsent.pop(next(iter(self._unsent)))
                    await self._socket.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)
                    if message == Rejected(UNKNOWN_LINK):
                        await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)


def _without_links(status: Status) -> Status:
    """A link grants its own role, and no way to another."""
    return Status(
        tuple(
            structs.replace(section, rows=tuple(structs.replace(row, link="") for row in section.rows))
            for section in status.sections
        )
    )
