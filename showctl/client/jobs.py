"""A process that does one slow job for the launcher. It prints its progress, and stops when its lifeline is cut."""

import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from showctl.client.lifeline import hold_lifeline
from showctl.errors import Unusable

PROGRESS = "progress "


def tell_progress(done: float, doing: str = "") -> None:
    """`done` goes from 0 to 1."""
    print(f"{PROGRESS}{done:.4f}", *doing.split(), flush=True)


def run_job(work: Callable[[], object]) -> NoReturn:
    # As an interrupt, so that an unfinished file is removed.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        hold_lifeline(lambda: signal.raise_signal(signal.SIGINT))
        work()
    except Unusable as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(2)
    sys.exit(0)
