"""Raises an alarm for an exception that nothing else catches: in a timer's callback, a task or a thread."""

import asyncio
import threading
from contextlib import suppress
from functools import partial
from typing import Any

from showctl.controller.alarms import Alarms


def alarm_on_uncaught(alarms: Alarms) -> None:
    """Call it once in a process, on the loop."""
    loop, log_thread_error = asyncio.get_running_loop(), threading.excepthook

    def on_loop(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        is_our_work = "handle" in context or isinstance(context.get("future"), asyncio.Task)
        if is_our_work and isinstance(error := context.get("exception"), Exception):
            alarms.fault("A background task failed", error, lasting=True)
        else:
            loop.default_exception_handler(context)

    def in_thread(details: threading.ExceptHookArgs) -> None:
        log_thread_error(details)
        if isinstance(error := details.exc_value, Exception):
            name = details.thread.name if details.thread else "unnamed"
            with suppress(RuntimeError):  # The loop has closed.
                what = f"A background task ({name}) has stopped"
                loop.call_soon_threadsafe(partial(alarms.fault, what, error, lasting=True))

    loop.set_exception_handler(on_loop)
    threading.excepthook = in_thread
