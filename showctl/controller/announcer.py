"""Prints on a thread of its own: a blocked terminal must not block the show."""

import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from showctl.diagnostics.logs import diagnostics


class Announcer:
    def __init__(self) -> None:
        self._lines: SimpleQueue[tuple[str, bool] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        self._lines.put((text, False))

    def warn(self, text: str) -> None:
        """Prints to standard error and the diagnostic log. `say` is not logged, since it prints the links."""
        diagnostics.warning(text)
        self._lines.put((text, True))

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(2)

    def _run(self) -> None:
        while line := self._lines.get():
            with suppress(OSError, ValueError):
                print(line[0], file=sys.stderr if line[1] else sys.stdout, flush=True)
