"""The gateway's addresses. A page holds nothing of the show: that comes over its socket, if its link is good."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path

import zmq
from aiohttp import web

from consoles.web.assets import FONTS, HEADERS, PAGES, TYPES
from consoles.web.files import Files
from consoles.web.limits import MAX_BROWSER_MESSAGE_BYTES, ConnectionLimits
from consoles.web.qr_codes import QrCodes
from consoles.web.relay import ControllerRelay
from consoles.web.scores import ScoreEndpoint
from consoles.web.session import BrowserSession
from showctl.client.keys import Credentials, read_private
from showctl.protocol.base import Message
from showctl.protocol.joining import LINK_LENGTH, as_issued, origins_name
from showctl.protocol.messages import Hello

PING_SECONDS = 10
MAX_DEVICE_ID_CHARACTERS = 64


class Gateway:
    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._limits, self._files = ConnectionLimits(), Files()
        self._codes = QrCodes()
        self._score_endpoints: dict[str, ScoreEndpoint] = {}

    def application(self) -> web.Application:
        application = web.Application(
            middlewares=[web.normalize_path_middleware(append_slash=False, remove_slash=True)]
        )
        application.add_routes(
            [
                web.get("/", _page("index.html")),
                web.static("/pages", PAGES),
                *(web.static(f"/fonts/{name}", str(files(f"fontpkg_{name}") / "files")) for name in FONTS),
                web.get("/files/{name}", self._files.serve),
                web.get("/small/{name}", self._files.small.serve),
                web.get("/{link:[^/.]+}", _page("index.html")),
                web.get("/{link}/overlay", _page("overlay.html")),
                web.get("/{link}/scores.json", self._scores),
                web.get("/{link}/qr.svg", self._codes.serve),
                web.get("/{link}/socket", self._socket),
            ]
        )
        application.on_startup.append(self._announce_gateway)
        application.on_response_prepare.append(_add_headers)
        return application

    def _open_relay(self, hello: Hello, on_message: Callable[[Message], None]) -> ControllerRelay:
        return ControllerRelay(self._context, self._credentials, hello, on_message)

    async def _announce_gateway(self, application: web.Application) -> None:
        """Connects to the controller as the gateway itself, so that the crew see that it is running."""
        self._open_relay(Hello("gateway"), self._limits.hear_controller)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not self._is_ours(request):
            raise web.HTTPForbidden(text="This socket is only for the show's own pages.")
        link = _link(request)
        with self._limits.admit(request.remote or "", link):
            # Compression would cost every press time, and let a small frame unpack into a large one.
            socket = web.WebSocketResponse(
                timeout=1, heartbeat=PING_SECONDS, compress=False, max_msg_size=MAX_BROWSER_MESSAGE_BYTES
            )
            await socket.prepare(request)
            device = request.query.get("device", "")[:MAX_DEVICE_ID_CHARACTERS].encode(errors="replace").decode()
            hello = Hello("audience", "web", link, device)
            await BrowserSession(socket, hello, self._limits, self._files, self._codes).run(self._open_relay)
        return socket

    async def _scores(self, request: web.Request) -> web.Response:
        link = _link(request)
        if link not in self._score_endpoints:
            cleanup = ExitStack()
            cleanup.enter_context(self._limits.admit(request.remote or "", link, "scores"))
            cleanup.callback(self._score_endpoints.pop, link)
            self._score_endpoints[link] = ScoreEndpoint(link, self._limits, self._open_relay, cleanup)
        return await self._score_endpoints[link].respond()

    def _is_ours(self, request: web.Request) -> bool:
        """Says whether the page came from this gateway, or from that of the other controller of a pair."""
        origin = request.headers.get("Origin")
        if origin == f"{request.scheme}://{request.host}":
            return True
        return origin in (read_private(origins_name(self._credentials.endpoint.port), list[str]) or ())


def _link(request: web.Request) -> str:
    """Gives the request's link. It is never empty, since a hello with no link would be the gateway's own."""
    return as_issued(request.match_info["link"])[: LINK_LENGTH + 1] or "?"


def _page(name: str) -> Callable[[web.Request], Awaitable[web.FileResponse]]:
    async def serve(request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGES / name)

    return serve


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    if response.status == 200 and request.path.startswith("/pages/"):
        response.content_type = TYPES.get(Path(request.path).suffix, response.content_type)
