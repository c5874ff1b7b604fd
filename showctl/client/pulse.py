"""Shows that a part's main loop is still turning, to the process that started it and to the controller."""

import asyncio
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from showctl.protocol.base import Message
from showctl.protocol.parts import PartAlive, PartName

VARIABLE = "SHOWCTL_WATCHER"
SUPERVISOR, COMMAND = "supervisor", "command"
"""Its values: a show's supervisor reads this part's standard output, or a command that runs this part alone does."""
PULSE = b"\x06"
"""On standard output. It is one byte, so it may fall in the middle of a printed line."""
PULSE_SECONDS = 0.25
STANDARD_OUTPUT = 1


class Pulse:
    def __init__(self, part: PartName, post: Callable[[Message], None] = lambda message: None) -> None:
        """`post` sends to the controller, and is called on the pulse's own thread."""
        self._watcher = os.environ.pop(VARIABLE, "")
        self._part, self._post = part, post
        self._ticked_at = float("-inf")
        self._due = threading.Event()
        threading.Thread(target=self._run, name="pulse", daemon=True).start()

    def tick(self) -> None:
        """Call it from the main loop, at least every `PULSE_SECONDS`. It never waits."""
        if (now := monotonic()) - self._ticked_at >= PULSE_SECONDS * 0.8:
            self._ticked_at = now
            self._due.set()

    def follow_asyncio(self) -> None:
        """Has the running asyncio loop call `tick` from now on."""
        self.tick()
        asyncio.get_running_loop().call_later(PULSE_SECONDS, self.follow_asyncio)

    def report(self, stalled_seconds: float = 0) -> PartAlive:
        return PartAlive(self._part, stalled_seconds, self._watcher == SUPERVISOR)

    def _run(self) -> None:
        # Waits are counted, and no clock is read, so that the time for which a laptop slept is left out.
        missed = 0
        self._due.wait()
        while True:
            ticked = self._due.wait(2 * PULSE_SECONDS)
            missed = 0 if ticked else missed + 1
            self._post(self.report(missed * 2 * PULSE_SECONDS))
            if ticked:
                self._due.clear()
                self._tell_watcher()

    def _tell_watcher(self) -> None:
        if self._watcher:
            with suppress(OSError):
                os.write(STANDARD_OUTPUT, PULSE)
