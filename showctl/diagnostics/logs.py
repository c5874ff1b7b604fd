"""Writes a process's diagnostic log. Whoever logs never waits for the disk or the terminal."""

import atexit
import faulthandler
import io
import logging
import os
import re
import signal
import sys
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from queue import Full, Queue
from types import TracebackType

from showctl.client.keys import private_path
from showctl.diagnostics.redaction import redact

MAX_FILE_BYTES = 500_000
MAX_FILES = 60
MAX_ENTRY_CHARACTERS = 20_000
MAX_WAITING_ENTRIES = 1000
FLUSH_SECONDS = 1.0
STACKS_SIGNAL: int | None = getattr(signal, "SIGUSR1", None)
"""Has a part write where each of its threads is, even while it hangs. Windows has no such signal."""

diagnostics = logging.getLogger("showctl.diagnostics")
"""For the file alone. Other loggers' warnings reach the terminal too."""
diagnostics.addHandler(logging.NullHandler())
diagnostics.setLevel(logging.INFO)


def log_files() -> list[Path]:
    """Every diagnostic log of this user, the newest first."""
    dated = []
    for path in private_path("diagnostics").glob("*.log*"):
        with suppress(OSError):  # Another process is rotating or deleting it.
            dated.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(dated, reverse=True)]


def start_diagnostics(*name: object) -> None:
    """Sends `logging`, uncaught exceptions and crashes to a file named after the part, such as `console-host-7470`."""
    terminal = _BackgroundHandler(logging.StreamHandler())
    terminal.setLevel(logging.WARNING)
    terminal.addFilter(lambda entry: entry.name != diagnostics.name)
    logging.root.addHandler(terminal)
    stem = re.sub(r"\W+", "-", "-".join(map(str, name)))[:80]
    logging.root.addHandler(_BackgroundHandler(_LogFile(private_path("diagnostics") / f"{stem}.log")))
    logging.captureWarnings(True)
    _log_uncaught_exceptions()
    atexit.register(flush_diagnostics)
    diagnostics.info("Started as process %d", os.getpid())


def flush_diagnostics() -> None:
    """Waits briefly for what has been logged to be written, before the process ends."""
    for handler in logging.root.handlers:
        if isinstance(handler, _BackgroundHandler):
            handler.wait_until_written()


class _BackgroundHandler(logging.Handler):
    """Formats and writes on a thread of its own, since even formatting a traceback reads source files."""

    def __init__(self, target: logging.Handler) -> None:
        super().__init__()
        self._target = target
        self._waiting: Queue[logging.LogRecord | threading.Event] = Queue(MAX_WAITING_ENTRIES)
        threading.Thread(target=self._write, name="diagnostics", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            self._waiting.put_nowait(record)

    def wait_until_written(self) -> None:
        with suppress(Full):
            self._waiting.put_nowait(written := threading.Event())
            written.wait(FLUSH_SECONDS)

    def _write(self) -> None:
        while True:
            entry = self._waiting.get()
            if isinstance(entry, threading.Event):
                entry.set()
            else:
                # Not `handle`, whose lock `logging.shutdown` would wait for while the disk is stalled.
                self._target.emit(entry)


class _LogFile(RotatingFileHandler):
    """One file and the one before it. It is opened by the first entry, and again after a failure."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", MAX_FILE_BYTES, 1, "utf-8", delay=True, errors="backslashreplace")
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s [%(threadName)s] %(message)s"))

    def format(self, record: logging.LogRecord) -> str:
        text, half = redact(super().format(record)), MAX_ENTRY_CHARACTERS // 2
        return text if len(text) <= MAX_ENTRY_CHARACTERS else f"{text[:half]}\n[…]\n{text[-half:]}"

    def handleError(self, record: logging.LogRecord) -> None:
        """Drops the entry. A full disk has its own alarm."""

    def _open(self) -> io.TextIOWrapper:
        private_path("").mkdir(mode=0o700, parents=True, exist_ok=True)
        Path(self.baseFilename).parent.mkdir(mode=0o700, exist_ok=True)
        for old in log_files()[MAX_FILES - 1 :]:
            with suppress(OSError):
                old.unlink()
        stream = super()._open()
        faulthandler.enable(stream)
        if sys.platform != "win32" and STACKS_SIGNAL:
            faulthandler.register(STACKS_SIGNAL, stream)
        return stream


def _log_uncaught_exceptions() -> None:
    """Adds to Python's own hooks, which still print. Qt reports an exception in a slot to the first of them."""
    print_uncaught, print_in_thread, print_ignored = sys.excepthook, threading.excepthook, sys.unraisablehook

    def uncaught(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        diagnostics.error("Uncaught exception", exc_info=(kind, error, traceback))
        print_uncaught(kind, error, traceback)

    def in_thread(details: threading.ExceptHookArgs) -> None:
        diagnostics.error("Uncaught exception in a thread", exc_info=details.exc_value)
        print_in_thread(details)

    def ignored(details: "sys.UnraisableHookArgs") -> None:
        diagnostics.error("Ignored exception", exc_info=details.exc_value)
        print_ignored(details)

    sys.excepthook, threading.excepthook, sys.unraisablehook = uncaught, in_thread, ignored
