"""Threads that run only when the timeline gives them a turn, and wait in virtual time."""

import threading
from collections import deque
from collections.abc import Callable
from queue import Empty
from typing import ClassVar, Generic, TypeVar

from simulation.timeline import Killed, Process

T = TypeVar("T")


class VirtualThread:
    current: ClassVar["VirtualThread | None"] = None

    def __init__(self, target: Callable[[], object], name: str = "", daemon: bool = True) -> None:
        self.ident: int | None = None
        self._target, self._process = target, Process.current
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._turn, self._turn_over = threading.Lock(), threading.Lock()
        self._waits = 0
        self._ended = False
        self._joining = Waiters()

    def start(self) -> None:
        self._turn.acquire()
        self._turn_over.acquire()
        self._thread.start()
        self.ident = self._thread.ident
        self._process.on_death.insert(0, lambda: self._resume(self._waits))
        self.wake()

    def is_alive(self) -> bool:
        return self.ident is not None and not self._ended

    def join(self, timeout: float | None = None) -> None:
        self._joining.wait(lambda: self._ended, timeout)

    def wake(self, seconds: float = 0) -> None:
        self._process.after(seconds, self._resume, self._waits)

    def pause(self, seconds: float | None) -> None:
        """Called on this thread. It ends after that time, or on `wake`."""
        if seconds is not None:
            self.wake(seconds)
        if self._process.alive:
            self._turn_over.release()
            self._turn.acquire()
        if not self._process.alive:
            raise Killed

    def _resume(self, wait: int) -> None:
        if wait == self._waits and not self._ended:
            self._waits += 1
            VirtualThread.current = self
            self._turn.release()
            self._turn_over.acquire()
            VirtualThread.current = None

    def _run(self) -> None:
        self._turn.acquire()
        try:
            if self._process.alive:
                self._target()
        except Killed:
            pass
        except BaseException as error:
            self._process.timeline.fail(error)
        self._ended = True
        self._joining.wake()
        self._turn_over.release()


class Waiters:
    """Those who wait for one thing. A loop that waits is blocked, while all else goes on."""

    def __init__(self) -> None:
        self._threads: list[VirtualThread] = []

    def wake(self) -> None:
        while self._threads:
            self._threads.pop().wake()

    def wait(self, ready: Callable[[], object], timeout: float | None) -> bool:
        process, thread = Process.current, VirtualThread.current
        deadline = float("inf") if timeout is None else process.host.monotonic() + timeout - 1e-6

        def over() -> bool:
            return bool(ready()) or process.host.monotonic() >= deadline

        if thread:
            while not over():
                self._threads = [each for each in self._threads if each is not thread] + [thread]
                thread.pause(None if timeout is None else deadline + 1e-6 - process.host.monotonic())
            self._threads = [each for each in self._threads if each is not thread]
        elif process.alive and not over():
            process.timeline.run_until(lambda: not process.alive or (not process.frozen and over()))
        if not process.alive or process.timeline.failure:
            raise Killed
        return bool(ready())


def sleep(seconds: float) -> None:
    """Only a thread waits. What the loop does takes no time."""
    if VirtualThread.current:
        Waiters().wait(lambda: False, seconds)


class VirtualQueue(Generic[T]):
    def __init__(self) -> None:
        self._items: deque[T] = deque()
        self._waiters = Waiters()

    def put(self, item: T) -> None:
        self._items.append(item)
        self._waiters.wake()

    def get(self, timeout: float | None = None) -> T:
        if not self._waiters.wait(lambda: self._items, timeout):
            raise Empty
        return self._items.popleft()

    def empty(self) -> bool:
        return not self._items
