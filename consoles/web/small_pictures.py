"""Small copies of logos and of people's pictures, so that no phone is sent a camera's whole file."""

import asyncio
import logging
import secrets
import subprocess
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

import msgspec
from aiohttp import web
from msgspec import structs

from showctl.processes import IN_BACKGROUND, module_process
from showctl.protocol.media import ShowFile
from showctl.protocol.theme import Theme

CONTENT_TYPES = {"logo": "image/png", "portrait": "image/jpeg"}
MAX_COPYING_SECONDS = 120
Source = tuple[str, ShowFile]
"""A kind of copy, and its original."""


class SmallPictures:
    def __init__(self) -> None:
        self._names: dict[Source, str] = {}
        self._copies: dict[str, tuple[str, Future[list[bytes]], int]] = {}
        """By name: the kind, the batch that makes it, and its place in that."""
        self._worker = ThreadPoolExecutor(1, "small pictures")

    def addresses(self, wanted: Iterable[Source]) -> dict[Source, str]:
        """The address of each copy. Those that are new begin to be made."""
        sources = dict.fromkeys(wanted)
        if new := [source for source in sources if source not in self._names]:
            batch = self._worker.submit(make_copies, [(kind, file.path) for kind, file in new])
            for index, source in enumerate(new):
                name = self._names[source] = secrets.token_urlsafe(16)
                self._copies[name] = source[0], batch, index
        return {source: f"/small/{self._names[source]}" for source in sources}

    def in_theme(self, theme: Theme) -> Theme:
        """The theme with the copies' addresses."""
        files = {file.path: file for file in theme.used_files()}
        paths = [("logo", theme.logo), *(("portrait", each.picture) for each in theme.people)]
        addresses = self.addresses((kind, files[path]) for kind, path in paths if path)

        def address(kind: str, path: str) -> str:
            return path and addresses[kind, files[path]]

        people = tuple(structs.replace(each, picture=address("portrait", each.picture)) for each in theme.people)
        return structs.replace(theme, logo=address("logo", theme.logo), people=people)

    async def serve(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in self._copies:
            raise web.HTTPNotFound
        kind, batch, index = self._copies[request.match_info["name"]]
        # One phone that gives up must not cancel the batch for the others.
        if not (copy := (await asyncio.shield(asyncio.wrap_future(batch)))[index]):
            raise web.HTTPNotFound
        return web.Response(body=copy, content_type=CONTENT_TYPES[kind])


def make_copies(wanted: list[tuple[str, str]]) -> list[bytes]:
    """For each kind and path, the copy, which is empty if it could not be made."""
    try:
        answer = subprocess.run(
            **module_process("graphics.small_copies"),
            input=msgspec.msgpack.encode(wanted),
            stdout=subprocess.PIPE,
            check=True,
            timeout=MAX_COPYING_SECONDS,
            creationflags=IN_BACKGROUND,
        )
        return msgspec.msgpack.decode(answer.stdout, type=list[bytes])
    except (OSError, subprocess.SubprocessError, msgspec.DecodeError):
        logging.getLogger(__name__).exception("The pictures for browsers could not be made")
        return [b""] * len(wanted)
