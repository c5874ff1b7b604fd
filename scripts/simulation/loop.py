"""One process's asyncio loop, on virtual time. It has no real socket and no real thread."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any

from simulation.timeline import Killed, Process, Work


class VirtualLoop(asyncio.BaseEventLoop):
    def __init__(self, process: Process, disk_seconds: Callable[[], float]) -> None:
        """`disk_seconds` gives the time that work for another thread takes."""
        super().__init__()
        self.process, self._disk_seconds = process, disk_seconds
        self._waiting: deque[asyncio.Handle] = deque()
        self._has_turn = False
        self._tasks: list[asyncio.Task[Any]] = []
        """Kept, since the collector would otherwise run a dead process's `finally` at a moment of its own choosing."""
        process.on_death.append(self._abandon)

    def time(self) -> float:
        return self.process.host.monotonic()

    def call_soon(self, callback: Work, *args: Any, context: Context | None = None) -> asyncio.Handle:  # type: ignore[override]
        handle = asyncio.Handle(callback, args, self, context)
        self._make_ready(handle)
        return handle

    call_soon_threadsafe = call_soon  # type: ignore[assignment]

    def call_at(self, when: float, callback: Work, *args: Any, context: Context | None = None) -> asyncio.TimerHandle:  # type: ignore[override]
        handle = asyncio.TimerHandle(when, callback, args, self, context)
        self.process.at(when, self._make_ready, handle)
        return handle

    def create_task(self, coro: Any, **options: Any) -> asyncio.Task[Any]:
        task: asyncio.Task[Any] = super().create_task(coro, **options)
        self._tasks.append(task)
        return task

    def run_in_executor(self, executor: Any, func: Work, *args: Any) -> asyncio.Future[Any]:  # type: ignore[override]
        future = self.create_future()

        def work() -> None:
            if not future.cancelled():
                try:
                    future.set_result(func(*args))
                except Exception as error:
                    future.set_exception(error)

        self.process.after(self._disk_seconds(), work)
        return future

    def add_reader(self, fd: Any, callback: Work, *args: Any) -> None:  # type: ignore[override]
        """Takes a `VirtualUdp`."""
        fd.watch(lambda: self.call_soon(callback, *args))

    def remove_reader(self, fd: Any) -> bool:
        fd.watch(None)
        return True

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        if self.process.alive:
            self.process.timeline.fail(context.get("exception") or RuntimeError(context["message"]))

    def is_closed(self) -> bool:
        return not self.process.alive

    def _make_ready(self, handle: asyncio.Handle) -> None:
        if not handle.cancelled():
            self._waiting.append(handle)
            if not self._has_turn:
                self._has_turn = True
                self.process.after(0, self._take_turn)

    def _take_turn(self) -> None:
        """While a callback blocks, no other turn is given."""
        before = asyncio._get_running_loop()
        # From Python 3.14, a thread has one current task, whichever loop it belongs to.
        if before and (blocked := asyncio.current_task(before)):
            asyncio._leave_task(before, blocked)
        asyncio._set_running_loop(self)
        try:
            while self._waiting and self.process.running:
                if not (handle := self._waiting.popleft()).cancelled():
                    handle._run()
        finally:
            asyncio._set_running_loop(before)
            if before and blocked:
                asyncio._enter_task(before, blocked)
        self._has_turn = bool(self._waiting)
        if self._has_turn:
            self.process.after(0, self._take_turn)

    def _abandon(self) -> None:
        for task in self._tasks:
            # Whatever a killed process tries on its way out fails.
            with suppress(Exception, Killed):
                task.get_coro().close()
