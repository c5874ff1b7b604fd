"""Event loops for our two web servers that keep serving on Windows, where each of asyncio's own has a limit."""

import asyncio
import math
import selectors
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import zmq

LOST_CONNECTION_ERRORS = (64, 121, 1236, 10053, 10054)
"""Windows' numbers for a connection that was reset, was aborted or timed out."""
T = TypeVar("T")


class ZeroMQSelector(selectors.SelectSelector):
    """Waits with ZeroMQ's poller, which takes 16,384 sockets on Windows. Python's `select` fails there at 513."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        keys, reading, writing = self.get_map(), selectors.EVENT_READ, selectors.EVENT_WRITE
        readable, writable = int(zmq.POLLIN), int(zmq.POLLOUT)
        wanted = [
            (key.fd, (readable if key.events & reading else 0) | (writable if key.events & writing else 0))
            for key in keys.values()
        ]
        ready = []
        for descriptor, flags in zmq.zmq_poll(wanted, -1 if timeout is None else math.ceil(max(timeout, 0) * 1000)):
            # An error is for the reader and the writer alike.
            events = (reading if flags & ~writable else 0) | (writing if flags & ~readable else 0)
            ready.append((keys[descriptor], events & keys[descriptor].events))
        return ready


def gateway_loop() -> asyncio.AbstractEventLoop:
    """A selector loop, which ZeroMQ's sockets need."""
    return asyncio.SelectorEventLoop(ZeroMQSelector() if sys.platform == "win32" else None)


async def next_connection(accept: Callable[[], Awaitable[T]]) -> T:
    """Passes over each connection that was lost before it could be accepted."""
    while True:
        try:
            return await accept()
        except OSError as error:
            if getattr(error, "winerror", None) not in LOST_CONNECTION_ERRORS:
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """asyncio stops listening for good if one phone gives up while it is waiting to be accepted."""

        def accept(self, listener: Any) -> asyncio.Future[Any]:
            accept_one = super().accept
            return asyncio.ensure_future(next_connection(lambda: accept_one(listener)))


def crowd_loop() -> asyncio.AbstractEventLoop:
    """A loop for thousands of sockets, none of them ZeroMQ's."""
    if sys.platform == "win32":
        return asyncio.ProactorEventLoop(_Proactor())
    return asyncio.new_event_loop()
