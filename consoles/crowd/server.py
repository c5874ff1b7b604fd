"""The crowd's addresses: the guest's page, its files and its socket. No crew page is among them."""

import asyncio
from typing import Any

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
SPARE_SOCKETS = 1000
SPARE_FILES = 0.2
"""The share of the system's limit on open files that is kept for pages and pictures."""
WRONG_ADDRESS = "This is not the whole address of the show. Check it against the screen, or scan the code."


def max_phones(open_files: int | None) -> int | None:
    return open_files and int(open_files * (1 - SPARE_FILES))


class CrowdServer:
    def __init__(self, room: Room, max_sockets: int | None) -> None:
        self._room, self._max_sockets, self._pages = room, max_sockets, PageFiles()
        application = web.Application(
            middlewares=[web.normalize_path_middleware(append_slash=False, remove_slash=True)]
        )
        application.add_routes(
            [
                web.get("/", self._page),
                web.get("/pages/{name:.+}", self._page_file),
                web.get("/fonts/{name:.+}", self._page_file),
                web.get("/files/{name}", self._show_file),
                web.get("/{code}", self._page),
                web.get("/{code}/socket", self._socket),
            ]
        )
        application.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.2, keepalive_timeout=KEEP_ALIVE_SECONDS
        )
        self._lingering: set[Any] = set()

    async def start(self, host: str, port: int) -> None:
        """Raises `OSError` if the port is taken."""
        await self._runner.setup()
        await web.TCPSite(self._runner, host, port, backlog=BACKLOG).start()
        self._sweep()

    async def stop(self) -> None:
        for phone in list(self._room.phones):
            phone.transport.abort()
        await self._runner.cleanup()

    def _require_code(self, request: web.Request) -> None:
        setup = self._room.setup
        if setup is None or as_issued(request.match_info.get("code", "")) != as_issued(setup.code):
            raise web.HTTPNotFound(text=WRONG_ADDRESS)

    async def _page(self, request: web.Request) -> web.Response:
        self._require_code(request)
        return self._pages.response(request, "/pages/guest/index.html")

    async def _page_file(self, request: web.Request) -> web.Response:
        return self._pages.response(request, request.path)

    async def _show_file(self, request: web.Request) -> web.Response:
        return await self._room.files.response(request.path)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._require_code(request)
        if not self._is_ours(request):
            raise web.HTTPForbidden(text="This socket is only for the show's own page.")
        self._make_space()
        # Without compression, one frame serves every phone, and a small one cannot unpack into a large one.
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=PING_SECONDS, compress=False, max_msg_size=MAX_REQUEST_BYTES, autoping=False
        )
        await socket.prepare(request)
        if request.transport is None:
            return socket
        self._room.add(phone := Phone(request.transport))
        try:
            async for message in socket:
                if phone.transport.is_closing():
                    break
                if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    self._room.hear_phone(phone, message.data)
                elif phone.admits_message() and message.type is WSMsgType.PING:
                    await socket.pong(message.data)
        except ConnectionError:
            pass
        finally:
            self._room.remove(phone)
        return socket

    def _is_ours(self, request: web.Request) -> bool:
        """Whether a program asks, or a page from this worker or from the other controller's."""
        assert self._room.setup
        origin = request.headers.get("Origin")
        return origin in (None, f"{request.scheme}://{request.host}", *self._room.setup.branding.origins)

    def _make_space(self) -> None:
        """At the show's limit or the system's, the oldest socket that has not joined makes way."""
        assert self._room.setup
        enough = MAX_PHONES_PER_GUEST * self._room.setup.max_guests + SPARE_SOCKETS
        if len(self._room.phones) >= min(enough, self._max_sockets or enough):
            if (idle := next((phone for phone in self._room.phones if not phone.key), None)) is None:
                raise web.HTTPServiceUnavailable(text="Too many phones are connected.")
            idle.transport.abort()
            self._room.remove(idle)

    def _sweep(self) -> None:
        if server := self._runner.server:
            asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)
            others = {each.transport for each in server.connections} - {phone.transport for phone in self._room.phones}
            for transport in filter(None, others & self._lingering):
                transport.abort()
            self._lingering = others


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if response.status != 101:
        response.headers.update(HEADERS)
