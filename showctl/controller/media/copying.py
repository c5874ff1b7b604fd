"""A standby's copy of the evening's files, which it serves after a takeover."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec import structs

from showctl.client.fetcher import Fetcher
from showctl.controller.media.library import Library
from showctl.protocol.base import Message
from showctl.protocol.media import FileList


class FileCopier:
    def __init__(self, library: Library, post: Callable[[Message], None]) -> None:
        self._library, self._loop = library, asyncio.get_running_loop()
        self._fetcher = Fetcher(post, lambda: self._on_loop(library.search_soon))
        self._closed = False

    def receive(self, message: Message) -> None:
        """Takes a list or a chunk from the primary, on the connection's thread."""
        self._fetcher.receive(message)
        if isinstance(message, FileList):
            self._on_loop(lambda: self._copy(message))

    def close(self) -> None:
        self._closed = True
        self._fetcher.stop()

    def _on_loop(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(work)

    def _copy(self, listing: FileList) -> None:
        if self._closed:
            return
        pairs = zip(listing.logged_paths, listing.files, strict=True)
        self._library.keep_primary_hashes({path: file.sha256 for path, file in pairs})
        # The primary's own path is of no use: after a takeover, only what the library finds is served.
        paths = {sha256: file.path for sha256, file in self._library.by_hash.items()}
        self._fetcher.want([structs.replace(file, path=paths.get(file.sha256, "")) for file in listing.files])
