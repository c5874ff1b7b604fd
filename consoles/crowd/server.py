"""The crowd's addresses: the guest's page, its files and its socket. No crew page is among them."""

import asyncio
import ssl
from collections.abc import Container, Iterable, Iterator
from typing import Any, Protocol

from aiohttp import WSMsgType, web

from consoles.crowd.files import PageFiles
from consoles.crowd.phone import Phone
from consoles.crowd.requests import MAX_REQUEST_BYTES
from consoles.crowd.room import MAX_PHONES_PER_GUEST, Room
from consoles.web.assets import HEADERS
from showctl.protocol.joining import as_issued

PING_SECONDS = 20
KEEP_ALIVE_SECONDS = 2
"""A browser opens several connections for a page, and each that lingers is an open file."""
SWEEP_SECONDS = 30
"""A connection that is not a phone's socket is ended at the second sweep that finds it."""
BACKLOG = 4096
HANDSHAKES_AT_ONCE = 32
"""A crowd that comes back together then leaves the worker time for the phones and the laptop that it has."""
SPARE_SOCKETS = 1000
SPARE_FILES = 0.2
"""The share of the system's limit on open files that is kept for pages and pictures."""


def max_phones(open_files: int | None) -> int | None:
    return open_files and int(open_files * (1 - SPARE_FILES))


class Rooms(Protocol):
    """The shows that a worker serves."""

    def __iter__(self) -> Iterator[Room]: ...

    def find(self, code: str) -> Room | None: ...

    def origins(self, request: web.Request) -> tuple[str, ...]:
        """Where its pages may come from, besides the address that was asked."""


class OneRoom:
    """The laptop's own."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def __iter__(self) -> Iterator[Room]:
        yield self._room

    def find(self, code: str) -> Room | None:
        if self._room.setup is None:
            raise web.HTTPServiceUnavailable(text="The show is starting. Try again in a moment.")
        return self._room if code == as_issued(self._room.setup.code) else None

    def origins(self, request: web.Request) -> tuple[str, ...]:
        return self._room.setup.branding.origins if self._room.setup else ()


class CrowdServer:
    def __init__(
        self,
        rooms: Rooms,
        max_sockets: int | None,
        more_routes: Iterable[web.RouteDef] = (),
        more_sockets: Container[object] = (),
    ) -> None:
        """`more_sockets` has the transports that `more_routes` keep open."""
        self._rooms, self._max_sockets, self._more_sockets = rooms, max_sockets, more_sockets
        self._pages = PageFiles()
        application = web.Application(
            middlewares=[web.normalize_path_middleware(append_slash=False, remove_slash=True)]
        )
        application.add_routes(
            [
                *more_routes,
                web.get("/", self._page),
                web.get("/pages/{name:.+}", self._page_file),
                web.get("/fonts/{name:.+}", self._page_file),
                web.get("/files/{name}", self._show_file),
                web.get("/{code}", self._page),
                web.get("/{code}/socket", self._socket),
                web.get("/{code}/files/{name}", self._show_file),
            ]
        )
        application.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.2, keepalive_timeout=KEEP_ALIVE_SECONDS
        )
        self._lingering: set[Any] = set()

    async def start(
        self, host: str | None, port: int, tls: ssl.SSLContext | None = None, *, is_shared: bool = False
    ) -> None:
        """Raises `OSError` if the port is taken. The system spreads a shared port's connections among its workers."""
        await self._runner.setup()
        assert self._runner.server
        # asyncio has one number for how many may wait, and for how many it accepts in one turn of its loop.
        self._listener = await asyncio.get_running_loop().create_server(
            self._runner.server,
            host,
            port,
            ssl=tls,
            backlog=HANDSHAKES_AT_ONCE if tls else BACKLOG,
            reuse_port=is_shared,
        )
        for socket in self._listener.sockets if tls else ():
            with socket.dup() as same:
                same.listen(BACKLOG)
        self._sweep()

    async def stop(self) -> None:
        self._listener.close()
        for room in self._rooms:
            room.close()
        await self._runner.cleanup()

    def _room(self, request: web.Request) -> Room:
        if (room := self._rooms.find(as_issued(request.match_info.get("code", "")))) is None:
            raise web.HTTPNotFound(text="There is no show at this address.")
        return room

    async def _page(self, request: web.Request) -> web.Response:
        """The page says what is wrong in type that a phone can read, and keeps trying."""
        response = self._pages.response(request, "/pages/guest/index.html")
        try:
            self._room(request)
        except web.HTTPServiceUnavailable:
            pass
        except web.HTTPNotFound as error:
            if response.body:
                response.set_status(error.status)
        return response

    async def _page_file(self, request: web.Request) -> web.Response:
        return self._pages.response(request, request.path)

    async def _show_file(self, request: web.Request) -> web.Response:
        """On a relay, its address begins with its show's code."""
        for room in self._rooms:
            if room.files.is_offered(request.path):
                return await room.files.response(request.path)
        raise web.HTTPNotFound

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        room = self._room(request)
        if not self._is_ours(request):
            raise web.HTTPForbidden(text="This socket is only for the show's own page.")
        self._make_space(room)
        # Without compression, one frame serves every phone, and a small one cannot unpack into a large one.
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=PING_SECONDS, compress=False, max_msg_size=MAX_REQUEST_BYTES, autoping=False
        )
        await socket.prepare(request)
        if request.transport is None:
            return socket
        room.add(phone := Phone(request.transport))
        try:
            async for message in socket:
                if phone.transport.is_closing():
                    break
                if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    room.hear_phone(phone, message.data)
                elif phone.admits_message() and message.type is WSMsgType.PING:
                    await socket.pong(message.data)
        except ConnectionError:
            pass
        finally:
            room.remove(phone)
        return socket

    def _is_ours(self, request: web.Request) -> bool:
        """Whether a program asks, or one of this show's pages."""
        own = f"{request.scheme}://{request.host}"
        return request.headers.get("Origin") in (None, own, *self._rooms.origins(request))

    def _make_space(self, room: Room) -> None:
        """At the show's limit or the system's, the oldest socket that has not joined makes way."""
        if room.setup and len(room.phones) >= MAX_PHONES_PER_GUEST * room.setup.max_guests + SPARE_SOCKETS:
            rooms = [room]
        elif self._max_sockets and sum(len(each.phones) for each in self._rooms) >= self._max_sockets:
            rooms = sorted(self._rooms, key=lambda each: -len(each.phones))
        else:
            return
        for crowded in rooms:
            if idle := next((phone for phone in crowded.phones if not phone.key), None):
                idle.transport.abort()
                crowded.remove(idle)
                return
        raise web.HTTPServiceUnavailable(text="Too many phones are connected.")

    def _sweep(self) -> None:
        if server := self._runner.server:
            asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)
            phones = {phone.transport for room in self._rooms for phone in room.phones}
            transports = {each.transport for each in server.connections} - phones
            others = {each for each in transports if each not in self._more_sockets}
            for transport in filter(None, others & self._lingering):
                transport.abort()
            self._lingering = others


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if response.status != 101:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
