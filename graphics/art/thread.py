"""The thread that paints art ahead.

QPainter holds Python's lock, which the main thread takes a dozen times in a frame. Each time it would wait for one more
brush stroke, so this thread stops often, for long enough to let a frame through.
"""

import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event
from time import perf_counter, sleep

from PySide6.QtGui import QImage

from graphics.art.provider import Job

WORK_SECONDS, PAUSE_SECONDS = 0.002, 0.001
SWITCH_SECONDS = 0.0002
"""How long a thread waits for Python's lock before it asks for it. Python's own 5 ms is a third of a frame."""


@cache
def art_thread() -> ThreadPoolExecutor:
    sys.setswitchinterval(SWITCH_SECONDS)
    return ThreadPoolExecutor(1, "art")


def paint_with_pauses(jobs: Iterable[Job], interrupted: Event) -> dict[Job, QImage]:
    """Gives the images that were begun before it was interrupted."""
    resumed = perf_counter()

    def pause_if_due(*_: object) -> None:
        nonlocal resumed
        if perf_counter() - resumed > WORK_SECONDS:
            sleep(PAUSE_SECONDS)
            resumed = perf_counter()

    # Python calls this around each call on this thread, so no style needs pauses of its own.
    sys.setprofile(pause_if_due)
    try:
        return {job: job.paint() for job in dict.fromkeys(jobs) if not interrupted.is_set()}
    finally:
        sys.setprofile(None)
