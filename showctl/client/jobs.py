"""A process that does one slow job for the launcher. It prints its progress, and stops when its lifeline is cut."""

import signal
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from showctl.client.lifeline import hold_lifeline
from showctl.errors import Unusable

PROGRESS = "progress "
PROGRESS_FLAG = "--progress"
"""Asks a process that the command line also starts to print its progress."""
Progress = Callable[[float, str], None]
_cancelled = threading.Event()


def tell_progress(done: float, doing: str = "") -> None:
    """`done` goes from 0 to 1."""
    # An interrupt is lost if it comes while Qt is calling Python.
    if _cancelled.is_set():
        raise KeyboardInterrupt
    print(f"{PROGRESS}{done:.4f}", *doing.split(), flush=True)


def ignore_progress(done: float, doing: str = "") -> None:
    """For work that nobody is watching."""


def _cancel() -> None:
    _cancelled.set()
    signal.raise_signal(signal.SIGINT)


def run_job(work: Callable[[], object]) -> NoReturn:
    # As an interrupt, so that an unfinished file is removed.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        hold_lifeline(_cancel)
        work()
    except Unusable as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(2)
    sys.exit(0)
