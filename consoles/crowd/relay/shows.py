"""The shows that a relay's worker serves: one for each key, each with a share of the worker's time."""

import asyncio
import logging
from collections.abc import Iterator
from time import monotonic, thread_time

import msgspec
from aiohttp import web
from nats.aio.msg import Msg

from consoles.crowd.relay.upstream import OTHER_WORKERS, RelayUpstream
from consoles.crowd.room import Room
from showctl.protocol.relay_wire import ALL_WORKERS, down_subject, unpack_down
from showctl.relay.bus import DIRECTORY_SUBJECT, Bus, Directory

MAX_SHARE = 0.5
MAX_BURST_SECONDS = 2.0
"""A laptop's messages may take that share of a worker's time, and this much more. Then it is not heard for a while."""
MESSAGE_SECONDS = 0.0002
"""Allowed for the NATS client's own work on each."""
TURN_SECONDS = 0.02


class ShowListener:
    """Hears one show's subjects. One subscription has them all, so that receipts and states stay in order."""

    def __init__(self, code: str, bus: Bus, max_phones: int | None) -> None:
        self.upstream = RelayUpstream(code, bus, max_phones)
        self._bus, self._subject = bus, down_subject(code, "*")
        self._owed_seconds = self._turn_seconds = 0.0
        self._ticked_at, self._is_listening, self._has_failed = monotonic(), False, False
        self.tick()

    def tick(self) -> None:
        before, self._ticked_at = self._ticked_at, monotonic()
        self._owed_seconds = max(0, self._owed_seconds - MAX_SHARE * (self._ticked_at - before))
        if not self._is_listening and self._owed_seconds == 0:
            self._is_listening = True
            self._bus.listen(self._subject, self._hear)
        self.upstream.tick()

    def close(self) -> None:
        self._stop_listening()
        self.upstream.end()

    async def _hear(self, message: Msg) -> None:
        if not self._is_listening:
            return
        began = thread_time()
        try:
            self._take(message.subject.rpartition(".")[2], message.data)
        except Exception as error:
            if not self._has_failed:
                self._has_failed = True
                # Its text may quote the message.
                logging.getLogger("relay").error("%s: a message could not be used (%s)", self._subject, type(error))
        spent = thread_time() - began + MESSAGE_SECONDS
        self._owed_seconds += spent
        self._turn_seconds += spent
        if self._owed_seconds > MAX_BURST_SECONDS:
            self._stop_listening()
        if self._turn_seconds > TURN_SECONDS:
            self._turn_seconds = 0
            await asyncio.sleep(0)

    def _take(self, worker: str, payload: bytes) -> None:
        if worker == OTHER_WORKERS:
            self.upstream.share_file(payload)
        elif worker in (ALL_WORKERS, self.upstream.room.name) and (down := unpack_down(payload)):
            self.upstream.hear(down)

    def _stop_listening(self) -> None:
        self._is_listening = False
        self._bus.stop_listening(self._subject)


class Shows:
    def __init__(self, bus: Bus, max_phones: int | None) -> None:
        self._bus, self._max_phones = bus, max_phones
        self._directory: Directory | None = None
        self._shows: dict[str, ShowListener] = {}
        bus.listen(DIRECTORY_SUBJECT, self._hear_directory)

    @property
    def is_known(self) -> bool:
        """Whether it has been told which keys there are."""
        return self._directory is not None

    def __iter__(self) -> Iterator[Room]:
        return (show.upstream.room for show in self._shows.values())

    def find(self, code: str) -> Room | None:
        if self._directory is None:
            raise web.HTTPServiceUnavailable(text="The relay is starting. Try again in a moment.")
        return show.upstream.room if (show := self._shows.get(code)) else None

    def origins(self, request: web.Request) -> tuple[str, ...]:
        """A proxy ends the phone's HTTPS, and may put its own name for the worker in `Host`."""
        return (f"https://{request.host}", *([self._directory.address] if self._directory else []))

    def tick(self) -> None:
        for show in self._shows.values():
            show.tick()

    async def _hear_directory(self, message: Msg) -> None:
        self._directory = msgspec.msgpack.decode(message.data, type=Directory)
        for code in self._shows.keys() - self._directory.codes:
            self._shows.pop(code).close()
        for code in self._directory.codes - self._shows.keys():
            self._shows[code] = ShowListener(code, self._bus, self._max_phones)
