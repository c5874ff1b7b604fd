"""Runs a slow job as a process of its own, so that it can be cancelled and never holds up the window."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
from PySide6.QtCore import QObject, QTimer, Signal

from showctl.client import lifeline
from showctl.client.jobs import PROGRESS
from showctl.processes import NO_TERMINAL, module_process

POLL_MS = 100
LOW_PRIORITY = 19
MAX_LINES_KEPT = 6


class Job(QObject):
    """Starts a module that uses `showctl.client.jobs`. The process ends if the launcher does."""

    progressed = Signal()
    ended = Signal()

    def __init__(self, parent: QObject, module: str, *arguments: object) -> None:
        super().__init__(parent)
        self.done, self.doing = 0.0, ""
        self.succeeded = self.cancelled = False
        self._lines: list[str] = []
        self._unfinished_line = b""
        self._folder = tempfile.TemporaryDirectory(prefix="showctl-", ignore_cleanup_errors=True)
        output = Path(self._folder.name, "output")
        with output.open("wb") as writing:
            self._process = subprocess.Popen(
                **module_process(module, *arguments, variables={lifeline.VARIABLE: "1"}),
                stdin=subprocess.PIPE,
                stdout=writing,
                stderr=subprocess.STDOUT,
                creationflags=NO_TERMINAL,
            )
        self._output = output.open("rb")
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    @property
    def process_id(self) -> int:
        return self._process.pid

    def lower_priority(self) -> None:
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            # On Linux each thread has a priority of its own.
            for each in [thread.id for thread in process.threads()] if psutil.LINUX else [process.pid]:
                psutil.Process(each).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", LOW_PRIORITY))

    @property
    def said(self) -> str:
        """The last that it printed, other than its progress."""
        return "\n".join(self._lines[-MAX_LINES_KEPT:])

    def cancel(self) -> None:
        assert self._process.stdin
        self.cancelled = True
        self._process.stdin.close()

    def _poll(self) -> None:
        status = self._process.poll()
        *lines, self._unfinished_line = (self._unfinished_line + self._output.read()).split(b"\n")
        for line in (each.decode(errors="replace").strip() for each in lines):
            if line.startswith(PROGRESS):
                done, _, self.doing = line.removeprefix(PROGRESS).partition(" ")
                self.done = float(done)
            elif line:
                self._lines.append(line)
        if status is not None:
            assert self._process.stdin
            self._timer.stop()
            self._process.stdin.close()
            self._output.close()
            self._folder.cleanup()
            self.succeeded = status == 0
            self.ended.emit()
            self.deleteLater()
        elif lines:
            self.progressed.emit()
