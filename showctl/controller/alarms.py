"""Turns faults into alarms for the crew, so that the show goes on."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from showctl.controller.announcer import Announcer
from showctl.errors import Unusable

MAX_ALARMS = 8


class Alarms:
    def __init__(self, announcer: Announcer) -> None:
        self.standing: list[str] = []
        """Those that stand until somebody clears them."""
        self._announcer = announcer

    def add(self, text: str) -> None:
        if text not in self.standing and len(self.standing) < MAX_ALARMS:
            self.standing.append(text)
            self.announce(text)

    def announce(self, text: str) -> None:
        """Prints an alarm that a status section shows for as long as its cause lasts."""
        self._announcer.warn(f"alarm: {text}")

    def fault(self, what: str, error: Exception) -> None:
        if isinstance(error, Unusable):
            self.add(f"{what}: {error}")
            return
        where = traceback.extract_tb(error.__traceback__)[-1]
        self.add(f"{what}: {type(error).__name__}: {error} (in {where.name}, line {where.lineno})")

    @contextmanager
    def guard(self, what: str) -> Iterator[None]:
        """Turns an exception into an alarm that begins with `what`."""
        try:
            yield
        except Exception as error:
            self.fault(what, error)

    def guard_soon(self, what: str, work: Callable[[], object]) -> None:
        """Runs `work` under `guard`, after whatever the loop is handling now."""

        def guarded() -> None:
            with self.guard(what):
                work()

        asyncio.get_running_loop().call_soon(guarded)


class Tasks:
    """Background tasks that have one owner. One that fails raises an alarm."""

    def __init__(self, alarms: Alarms) -> None:
        self._alarms = alarms
        self._running: set[asyncio.Task[None]] = set()

    @property
    def busy(self) -> bool:
        return not all(task.done() for task in self._running)

    def spawn(self, what: str, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """`what` begins the alarm, such as `The replay failed`."""

        def ended(task: asyncio.Task[None]) -> None:
            self._running.discard(task)
            if not task.cancelled() and isinstance(error := task.exception(), Exception):
                self._alarms.fault(what, error)

        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(ended)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    async def finish(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
