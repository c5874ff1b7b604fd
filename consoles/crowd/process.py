"""What a worker's process does on the laptop and on a relay alike."""

import asyncio
import gc
import signal
from collections.abc import Callable
from contextlib import suppress

from consoles.crowd.room import TICK_SECONDS
from showctl.client.lifeline import hold_lifeline

GARBAGE_THRESHOLDS = 20_000, 20, 100
"""With Python's own, the collector walks every phone's objects many times while a crowd joins."""


def until_told_to_end() -> asyncio.Event:
    """It is set by a signal, or when the lifeline is cut."""
    loop, finished = asyncio.get_running_loop(), asyncio.Event()

    def finish(*_: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(finished.set)

    signal.signal(signal.SIGINT, finish)
    signal.signal(signal.SIGTERM, finish)
    hold_lifeline(finish)
    return finished


async def keep_ticking(tick: Callable[[], None], finished: asyncio.Event) -> None:
    gc.freeze()
    gc.set_threshold(*GARBAGE_THRESHOLDS)
    while not finished.is_set():
        tick()
        await asyncio.sleep(TICK_SECONDS)
