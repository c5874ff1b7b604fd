"""Prints on a thread of its own: a blocked terminal must not block the show."""

import io
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from showctl.diagnostics.logs import diagnostics


class Announcer:
    def __init__(self) -> None:
        self._lines: SimpleQueue[tuple[str, str] | None] = SimpleQueue()
        self._stream_name = "stdout"
        self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        self._lines.put((text, "stdout"))

    def warn(self, text: str) -> None:
        """Prints to standard error and the diagnostic log. `say` is not logged, since it prints the links."""
        diagnostics.warning(text)
        self._lines.put((text, "stderr"))

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(2)
        if self._thread.is_alive():
            # Python flushes its streams as it exits, and aborts if a blocked thread holds one.
            setattr(sys, self._stream_name, io.StringIO())

    def _run(self) -> None:
        while line := self._lines.get():
            text, self._stream_name = line
            with suppress(OSError, ValueError):
                print(text, file=getattr(sys, self._stream_name), flush=True)
