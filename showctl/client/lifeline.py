"""Ends a part of the show when the `showctl run` that started it has gone, however it went."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

VARIABLE = "SHOWCTL_LIFELINE"
STOP = b"stop\n"
"""The launcher writes this to a show that it started, which outlives a cut lifeline."""


def hold_lifeline(
    on_cut: Callable[[], object] = lambda: os._exit(0), on_line: Callable[[bytes], None] = lambda line: None
) -> None:
    """The lifeline is standard input, which the system closes even if the parent is killed.

    `on_line` takes what the parent writes to it. Both callbacks run on the lifeline's own thread.
    """

    def watch(lifeline: int) -> None:
        try:
            with os.fdopen(lifeline, "rb") as pipe:
                for line in pipe:
                    on_line(line)
        finally:
            on_cut()

    if os.environ.pop(VARIABLE, None):
        threading.Thread(target=watch, args=(detach_standard_input(),), name="lifeline", daemon=True).start()


def detach_standard_input() -> int:
    """Moves standard input to a new descriptor, and returns that."""
    # On Windows, a read that waits on standard input holds up any library that looks at it while loading.
    descriptor = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return descriptor
