"""The files that a worker serves: the guest's page, and those of the show that the present state names."""

import asyncio
import gzip
import hashlib
from collections.abc import Iterable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from aiohttp import web

from consoles.crowd.upstream import Upstream
from consoles.web.assets import FONTS, PAGES, TYPES
from showctl.protocol.crowd_wire import CrowdFile, FileWanted

SHARED_WITH_THE_CREW = ("icon.svg", "connection/memory.js", "shared/dom.js", "shared/text.js", "styles/fonts.css")
FILE_WAIT_SECONDS = 5
NO_SCRIPTS = {"Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"}
"""An SVG that is opened as a page could otherwise read the token of any show at this address."""


class PageFiles:
    """Each is read and compressed once, since every phone asks for the same few."""

    def __init__(self) -> None:
        own = [path for path in (PAGES / "guest").rglob("*") if path.is_file()]
        pages = [*own, *(PAGES / name for name in SHARED_WITH_THE_CREW)]
        self._paths = {f"/pages/{path.relative_to(PAGES).as_posix()}": path for path in pages}
        for family in FONTS:
            folder = Path(str(files(f"fontpkg_{family}") / "files"))
            self._paths |= {f"/fonts/{family}/{path.name}": path for path in folder.iterdir() if path.is_file()}
        self._read: dict[str, tuple[bytes, bytes, str]] = {}

    def response(self, request: web.Request, address: str) -> web.Response:
        if (path := self._paths.get(address)) is None:
            raise web.HTTPNotFound
        if address not in self._read:
            data = path.read_bytes()
            self._read[address] = data, gzip.compress(data, 6), f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
        data, compressed, tag = self._read[address]
        headers = {"ETag": tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            data, headers["Content-Encoding"] = compressed, "gzip"
        return web.Response(body=data, headers=headers, content_type=TYPES.get(path.suffix, "application/octet-stream"))


class ShowFiles:
    """The theme's files and the question's picture, fetched from the controller and kept while the state names them."""

    def __init__(self, upstream: Upstream) -> None:
        self._upstream = upstream
        self._files: dict[str, asyncio.Future[CrowdFile]] = {}

    def offer(self, addresses: Iterable[str]) -> None:
        before, loop = self._files, asyncio.get_running_loop()
        self._files = {name: before.get(name) or loop.create_future() for name in addresses if name}
        if self._files.keys() - before.keys():
            self.ask()

    def ask(self) -> None:
        """Asks for each that has not come, or could not be read."""
        for name in self._files:
            if not self.held(name):
                self._upstream.post(FileWanted(name))

    def is_offered(self, address: str) -> bool:
        return address in self._files

    def held(self, address: str) -> CrowdFile | None:
        file = self._files.get(address)
        return file.result() if file and file.done() and file.result().data else None

    def take(self, file: CrowdFile) -> None:
        if waiting := self._files.get(file.name):
            if waiting.done():
                waiting = self._files[file.name] = asyncio.get_running_loop().create_future()
            waiting.set_result(file)

    async def response(self, address: str) -> web.Response:
        if waiting := self._files.get(address):
            with suppress(TimeoutError):
                file = await asyncio.wait_for(asyncio.shield(waiting), FILE_WAIT_SECONDS)
                if file.data:
                    return web.Response(body=file.data, content_type=file.content_type, headers=NO_SCRIPTS)
        raise web.HTTPNotFound
