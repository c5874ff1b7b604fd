"""Relays between one browser's WebSocket and the controller. Rights, staleness and repeats are judged there."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import structs

from consoles.web.files import Files
from consoles.web.limits import BYTES_PER_MESSAGE, MAX_BURST_MESSAGES, MAX_MESSAGES_PER_SECOND, ConnectionLimits
from consoles.web.qr_codes import QrCodes
from consoles.web.relay import ControllerRelay
from showctl.protocol.base import WEB_PORT_OFFSET, Message
from showctl.protocol.buzzers import ButtonsPressed
from showctl.protocol.codec import MALFORMED
from showctl.protocol.crowd_lists import AskCrowdList, CrowdList
from showctl.protocol.joining import UNKNOWN_LINK
from showctl.protocol.messages import Echo, Heartbeat, Hello, Order, Rejected, Reply, Status, Viewed
from showctl.protocol.outputs import Briefing
from showctl.protocol.status import Section
from showctl.rate_limits import TokenBucket

TOO_FAST = "That was too much at once, so it was not carried out."
MAX_UNSENT_MESSAGES = 200
RelayOpener = Callable[[Hello, Callable[[Message], None]], ControllerRelay]
FromBrowser = Echo | Order | ButtonsPressed | AskCrowdList
_decoder: msgspec.json.Decoder[FromBrowser] = msgspec.json.Decoder(FromBrowser)


class BrowserSession:
    def __init__(
        self, socket: web.WebSocketResponse, hello: Hello, limits: ConnectionLimits, files: Files, codes: QrCodes
    ) -> None:
        self._codes = codes
        self._socket, self._hello, self._limits, self._files = socket, hello, limits, files
        self._message_bucket = TokenBucket(MAX_MESSAGES_PER_SECOND, MAX_BURST_MESSAGES)
        self._refused = 0
        self._unsent: dict[object, Message] = {}
        """Only the latest of each kind, so that a slow browser catches up at once."""
        self._posted = asyncio.Event()

    async def run(self, open_relay: RelayOpener) -> None:
        relay, writing = open_relay(self._hello, self._receive), asyncio.create_task(self._write())
        relay.echo = False
        try:
            async for frame in self._socket:
                if frame.type is not WSMsgType.TEXT or not self._forward(frame.data, relay):
                    break
        finally:
            relay.close()
            writing.cancel()
        await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)

    def _forward(self, text: str, relay: ControllerRelay) -> bool:
        """Passes a browser's message on. It gives False if the socket must close, for bad input or a flood."""
        try:
            message = _decoder.decode(text)
        except MALFORMED:
            return False
        if not self._message_bucket.admits(1 + len(text) // BYTES_PER_MESSAGE):
            if isinstance(message, Order):
                self._post(Reply(message.id, TOO_FAST))
            self._refused += 1
            return self._refused < MAX_BURST_MESSAGES
        self._refused = max(0, self._refused - 1)
        if isinstance(message, ButtonsPressed):
            message = ButtonsPressed("phone", (), message.stamp, message.run, message.beat)
        relay.send(message)
        return True

    def _receive(self, message: Message) -> None:
        match message:
            case Heartbeat(partner=partner):
                self._message_bucket = self._limits.message_bucket(self._hello.link, self._hello.device)
                gateway = partner and structs.replace(partner, port=partner.port + WEB_PORT_OFFSET, server_key="")
                self._post(structs.replace(message, partner=gateway))
            case Viewed():
                if crowd := message.view.crowd:
                    self._codes.offer([crowd.link])
                self._post(Viewed(self._files.in_view(message.view)))
            case Briefing():
                self._post(Briefing(self._files.in_theme(message.theme)))
            case Status():
                self._codes.offer(link for section in message.sections for link in section.links.values())
                self._post(Status(tuple(map(_for_page, message.sections))))
            case Rejected():
                if message.reason != UNKNOWN_LINK:
                    self._limits.mark_verified(self._hello.link)
                elif self._hello.device:
                    self._limits.mark_unknown(self._hello.link)
                self._unsent.clear()
                self._post(message)
            case Reply() | CrowdList():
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


def _for_page(section: Section) -> Section:
    """Keeps only the links that this viewer may hand out, and drops the button that would shut the page out."""
    rows = (
        structs.replace(
            row,
            link=row.link if row.link in section.links.values() else "",
            actions=tuple(action for action in row.actions if action.words != ("revoke", "scorekeeper")),
        )
        for row in section.rows
    )
    return structs.replace(section, rows=tuple(rows))
