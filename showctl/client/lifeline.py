"""Ends a part of the show when the `showctl run` that started it has gone, however it went."""

import os
import threading
from collections.abc import Callable

VARIABLE = "SHOWCTL_LIFELINE"


def hold_lifeline(on_cut: Callable[[], object] = lambda: os._exit(0)) -> None:
    """The lifeline is standard input, which the system closes even if the parent is killed."""

    def watch() -> None:
        while os.read(0, 1024):
            pass
        on_cut()

    if os.environ.pop(VARIABLE, None):
        threading.Thread(target=watch, name="lifeline", daemon=True).start()
