"""A TCP forwarder on loopback that delays, counts and cuts what passes through it."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from showctl.client.keys import LOOPBACK

Underway = SimpleQueue[tuple[float, bytes] | None]


class Proxy:
    """Each way takes `delay` seconds. Like TCP, it loses nothing while `flowing` is clear."""

    def __init__(self, port: int, delay: float = 0.0) -> None:
        self.delay, self._target = delay, port
        self.flowing = threading.Event()
        self.flowing.set()
        self.bytes_out = self.bytes_back = 0
        """To the target, and from it."""
        self._gates, self._counting = [self.flowing], threading.Lock()
        self._server = socket.create_server((LOOPBACK, 0))
        self.port: int = self._server.getsockname()[1]
        _background(self._accept)

    def strand(self) -> None:
        """As when a device changes address: its connections fall silent for good, and new ones work."""
        self.flowing.clear()
        self.flowing = threading.Event()
        self.flowing.set()
        self._gates.append(self.flowing)

    def close(self) -> None:
        for gate in self._gates:
            gate.set()
        with suppress(OSError):
            self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self._server.accept()
                _background(self._join, near)

    def _join(self, near: socket.socket) -> None:
        with suppress(OSError), near, socket.create_connection((LOOPBACK, self._target)) as far:
            back = _background(self._pipe, far, near, True)
            self._pipe(near, far, False)
            back.join()

    def _pipe(self, source: socket.socket, sink: socket.socket, is_back: bool) -> None:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        underway: Underway = SimpleQueue()
        delivery = _background(self._deliver, underway, sink, self.flowing)
        with suppress(OSError):
            while chunk := source.recv(65536):
                underway.put((time.monotonic() + self.delay, chunk))
                with self._counting:
                    if is_back:
                        self.bytes_back += len(chunk)
                    else:
                        self.bytes_out += len(chunk)
        underway.put(None)
        delivery.join()

    def _deliver(self, underway: Underway, sink: socket.socket, flowing: threading.Event) -> None:
        with suppress(OSError):
            while parcel := underway.get():
                time.sleep(max(0, parcel[0] - time.monotonic()))
                flowing.wait()
                sink.sendall(parcel[1])
            sink.shutdown(socket.SHUT_WR)


def _background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
