"""A show or a replay that the launcher has started. It goes on if the launcher is closed."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from showctl.client import lifeline
from showctl.errors import Unusable
from showctl.ports import require_free_port
from showctl.processes import NO_TERMINAL, module_process

PORTS_PER_SHOW = 10
MAX_RUNNING_SHOWS = 10
POLL_MS = 100
MAX_OUTPUT_LINES = 8


class RunningShow(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, first_port: int) -> None:
        super().__init__(parent)
        self.what = ""
        """Such as `The rehearsal`. Empty while nothing runs."""
        self.ready = False
        self.port = self.usual_port = first_port
        self._stopping = False
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    def start(self, what: str, *arguments: object) -> None:
        if self.what:
            raise Unusable(f"{self.what} is still running. Stop it first.")
        self.port = _free_port(self.usual_port)
        # A pipe would break when the launcher closed. The file is appended to, so that reading it moves no write.
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed when the process ends)
        self._process = subprocess.Popen(
            **module_process("showctl", *arguments, "--port", self.port, variables={lifeline.VARIABLE: "1"}),
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            creationflags=NO_TERMINAL,
        )
        self.what, self.ready, self._stopping = what, False, False
        self._timer.start()
        self.changed.emit()

    def once_ready(self, action: Callable[[], object]) -> None:
        """Calls `action` when what has just been started is ready, unless it ends first."""

        def changed() -> None:
            self.changed.disconnect(changed)
            if self.what:
                action()

        self.changed.connect(changed)

    def stop(self) -> None:
        """Asks the show to end. `what` is emptied once it has, and its log is closed."""
        if self.what:
            assert self._process.stdin
            self._stopping = True
            # Not a signal: on Windows that is a kill, and there may be no terminal to send Ctrl-C to.
            with suppress(OSError):
                os.write(self._process.stdin.fileno(), lifeline.STOP)

    def _lines(self) -> list[str]:
        self._output.seek(0)
        return self._output.read().decode(errors="replace").splitlines()

    def _poll(self) -> None:
        status = self._process.poll()
        if status is not None:
            what, said = self.what, "\n".join(self._lines()[-MAX_OUTPUT_LINES:])
            assert self._process.stdin
            self._timer.stop()
            self._process.stdin.close()
            self._output.close()
            self.what = ""
            self.changed.emit()
            if status and not self._stopping:
                self.failed.emit(f"{what} {'stopped' if self.ready else 'could not start'}. {said}")
        elif not self.ready and any(line.startswith("ready") for line in self._lines()):
            self.ready = True
            self.changed.emit()


def _free_port(first: int) -> int:
    """Finds an unused port, the usual one if it can, since phones' links and paired machines carry it."""
    for port in range(first, first + MAX_RUNNING_SHOWS * PORTS_PER_SHOW, PORTS_PER_SHOW):
        with suppress(OSError):
            require_free_port(port)
            return port
    return first
