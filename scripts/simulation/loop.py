"""An asyncio loop that never waits and has no threads, so that a seed decides everything."""

import asyncio
import selectors
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class _InstantSelector(selectors.SelectSelector):
    """Moves time on instead of waiting."""

    now = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        assert timeout is not None, "everything waits for something that will never come"
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._instant = _InstantSelector()
        self.faults: list[BaseException] = []
        """What the controller would have survived with an alarm. Here it fails the run."""
        super().__init__(self._instant)
        self.set_exception_handler(
            lambda _, context: self.faults.append(context.get("exception") or RuntimeError(context["message"]))
        )

    def time(self) -> float:
        return self._instant.now

    def advance(self, seconds: float) -> None:
        """Lets time pass with nothing running, as in a frozen process."""
        self._instant.now += seconds

    def run_in_executor(self, executor: Any, func: Callable[[*Arguments], T], *args: *Arguments) -> asyncio.Future[T]:
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future

    def raise_fault(self) -> None:
        if self.faults:
            raise AssertionError("the controller had a fault") from self.faults[0]
