"""Turns faults into alarms for the crew, so that the show goes on."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from showctl.controller.announcer import Announcer
from showctl.diagnostics.logs import diagnostics
from showctl.errors import Unusable

MAX_ALARMS = 30
MAX_ALARM_CHARACTERS = 600


class Alarms:
    def __init__(self, announcer: Announcer) -> None:
        self.standing: list[str] = []
        """Those that stand until somebody clears them, the newest first. The oldest makes way for a new one."""
        self._lasting: set[str] = set()
        self._announcer = announcer

    def add(self, text: str, error: Exception | None = None, *, lasting: bool = False) -> None:
        """Raises an alarm unless it stands already. The traceback of `error` goes to the diagnostic log.

        A `lasting` one is about this machine, and is still true after a takeover.
        """
        text = _showable(text)
        if lasting:
            self._lasting = {text, *self._lasting.intersection(self.standing)}
        if text not in self.standing:
            self.standing[:] = [text, *self.standing[: MAX_ALARMS - 1]]
            self.announce(text)
            if error:
                diagnostics.error("The cause of that alarm:", exc_info=error)

    def withdraw(self, text: str) -> None:
        """Ends a standing alarm whose cause has gone."""
        self.standing[:] = [each for each in self.standing if each != _showable(text)]

    def withdraw_past(self) -> None:
        """Ends all but the lasting alarms, at a takeover. A fault that is still there raises its alarm again."""
        self.standing[:] = [each for each in self.standing if each in self._lasting]

    def announce(self, text: str) -> None:
        """Prints an alarm that a status section shows for as long as its cause lasts."""
        self._announcer.warn(f"alarm: {text}")

    def fault(self, what: str, error: Exception, *, lasting: bool = False) -> None:
        if isinstance(error, Unusable):
            self.add(f"{what}: {error}", error, lasting=lasting)
            return
        # Unlike `extract_tb`, this reads no source file.
        places = [
            f" (in {frame.f_code.co_name}, line {line})" for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        self.add(f"{what}: {type(error).__name__}: {error}{places[-1] if places else ''}", error, lasting=lasting)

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


def _showable(text: str) -> str:
    """An exception's message may be of any length, and may quote bytes that could not be sent to a console."""
    text = text.encode(errors="replace").decode()
    # Between words, since a problem report would not know part of a key for what it is.
    return text if len(text) <= MAX_ALARM_CHARACTERS else f"{text[:MAX_ALARM_CHARACTERS].rpartition(' ')[0]}…"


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
                self._alarms.fault(what, error, lasting=True)

        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(ended)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    async def finish(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
