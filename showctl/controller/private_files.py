"""Saves the controller's small private files in the background, since each save syncs the disk."""

import asyncio
from contextlib import suppress

import msgspec

from showctl.client.keys import write_private
from showctl.controller.alarms import Alarms, Tasks
from showctl.controller.commit_queue import STALL_SECONDS


class PrivateFiles:
    def __init__(self, alarms: Alarms) -> None:
        self.failed: set[str] = set()
        """The files whose last save failed, which must not stop the show."""
        self._unsaved: dict[str, bytes] = {}
        self._tasks = Tasks(alarms)

    def save(self, name: str, content: object) -> None:
        """Takes the content as it is now. A later save of the same file replaces one that has not begun."""
        self._unsaved[name] = msgspec.json.encode(content)
        if not self._tasks.busy:
            self._tasks.spawn("A private file could not be saved", self._write())

    async def until_saved(self, seconds: float = STALL_SECONDS) -> None:
        """Waits for every save so far, but gives up on a disk that has stalled."""
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(self._tasks.finish()), seconds)

    async def _write(self) -> None:
        while self._unsaved:
            name = next(iter(self._unsaved))
            try:
                await asyncio.to_thread(write_private, name, msgspec.Raw(self._unsaved.pop(name)))
            except OSError:
                self.failed.add(name)
            else:
                self.failed.discard(name)
