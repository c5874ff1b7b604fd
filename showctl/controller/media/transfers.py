"""Sends the show's files, a chunk at a time, to the clients that may have them."""

import asyncio
import os
from pathlib import Path

from showctl.content.media.files import MEDIA_KINDS
from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.media.library import Library
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Service
from showctl.protocol.base import Message
from showctl.protocol.media import CHUNK_BYTES, Chunk, ChunkRequest, FileList

BYTES_A_SECOND = 40_000_000
ARMED_BYTES_A_SECOND = 2_000_000
"""For all clients together. While the buzzers are open, the network is left to the presses."""
FETCH_AHEAD = ("output", "standby")
NOT_HERE = "The controller does not have it."
NOT_SHOWN = "It has not been shown."


class Transfers(Service):
    """A client names a file only by its hash. Clients take turns, and each has at most one request waiting."""

    messages = (ChunkRequest,)

    def __init__(self, live: LiveShow, peers: Peers, library: Library, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._library = live, peers, library
        self._requests: dict[Peer, ChunkRequest] = {}
        self._requested = asyncio.Event()
        self._shown: set[str] = set()
        """The hashes of the files that have been in the audience's view."""
        library.changed.connect(self._send_lists)
        live.views_changed.connect(lambda records: self._note_shown())

    async def start(self) -> None:
        self.tasks.spawn("The show's files could not be sent", self._serve())

    def joined(self, peer: Peer) -> None:
        self._note_shown()
        self._send_list(peer)

    def left(self, peer: Peer) -> None:
        self._requests.pop(peer, None)

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, ChunkRequest)
        self._requests[peer] = message
        self._requested.set()

    def _note_shown(self) -> None:
        for peer in self._peers if self._library.listed else ():
            if peer.view and not peer.viewer.crew and peer.viewer.player is None:
                self._shown.update(file.sha256 for file in peer.view.used_files())

    def _may_fetch(self, peer: Peer, sha256: str) -> bool:
        if peer.viewer.crew or peer.viewer.role in FETCH_AHEAD or sha256 in self._shown:
            return True
        theme = map(self._library.files.locate, self._live.show.plan.theme.used_files())
        return any(file.sha256 == sha256 for file in (*theme, *(peer.view.used_files() if peer.view else ())))

    def _send_lists(self) -> None:
        for peer in self._peers:
            self._send_list(peer)

    def _send_list(self, peer: Peer) -> None:
        if peer.viewer.role in FETCH_AHEAD and self._library.listed:
            found = self._library.files.found
            # One long video must not hold up every picture.
            logged = sorted(found, key=lambda file: MEDIA_KINDS.get(file.suffix) == "video")
            self._peers.send(peer, FileList(tuple(found[file] for file in logged), tuple(file.path for file in logged)))

    async def _serve(self) -> None:
        while True:
            await self._requested.wait()
            self._requested.clear()
            while self._requests:
                peer = next(iter(self._requests))
                started = asyncio.get_running_loop().time()
                self._peers.send(peer, await self._answer(peer, self._requests.pop(peer)))
                turn = CHUNK_BYTES / (ARMED_BYTES_A_SECOND if self._live.show.armed else BYTES_A_SECOND)
                await asyncio.sleep(started + turn - asyncio.get_running_loop().time())

    async def _answer(self, peer: Peer, request: ChunkRequest) -> Chunk:
        # Rights come first, so that a refusal does not tell a player whether a picture is in the show.
        if not self._may_fetch(peer, request.sha256):
            return Chunk(request.sha256, request.offset, refusal=NOT_SHOWN)
        if (file := self._library.by_hash.get(request.sha256)) is None:
            return Chunk(request.sha256, request.offset, refusal=NOT_HERE)
        try:
            return await asyncio.to_thread(_read_chunk, Path(file.path), request)
        except OSError as error:
            self._library.search_soon()
            return Chunk(request.sha256, request.offset, refusal=f"The controller cannot read it: {error.strerror}.")


def _read_chunk(path: Path, request: ChunkRequest) -> Chunk:
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        file.seek(min(request.offset, size))
        return Chunk(request.sha256, request.offset, size, file.read(CHUNK_BYTES))
