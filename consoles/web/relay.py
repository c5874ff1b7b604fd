"""One browser's own connection to the controller, on the gateway's loop."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import cast

import zmq

from showctl.client.controller_socket import ControllerSocket
from showctl.client.keys import Credentials
from showctl.protocol.base import Message
from showctl.protocol.messages import Echo, Goodbye, Heartbeat, Hello, Rejected

GREET_SECONDS = 0.05
EVENTS, READABLE = int(zmq.EVENTS), int(zmq.POLLIN)


class ControllerRelay:
    """Carries one browser's messages to and from this machine's controller.

    A page follows a takeover itself, since this machine may be gone.
    """

    def __init__(
        self,
        context: zmq.Context[zmq.Socket[bytes]],
        credentials: Credentials,
        hello: Hello,
        on_message: Callable[[Message], None],
    ) -> None:
        self.admitted = False
        self.echo = True
        """Whether the relay answers heartbeats. It does not for a browser, which answers on its own clock."""
        self.controller = ControllerSocket(context, credentials)
        self._hello, self._on_message = hello, on_message
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self.controller.socket.fileno(), self._drain)
        self._greeting = self._loop.call_later(0, self._greet)

    def send(self, message: Message) -> None:
        """Sends a message if the controller has let this browser in. Nothing is kept to be delivered late."""
        if self.admitted:
            self.controller.send(message)
            # The socket's descriptor signals only changes, and a send can swallow the signal.
            self._loop.call_soon(self._drain)

    def close(self) -> None:
        self.send(Goodbye())
        self.admitted = False
        self._greeting.cancel()
        self._loop.remove_reader(self.controller.socket.fileno())
        self.controller.socket.close(linger=100)

    def _greet(self) -> None:
        self._greeting = self._loop.call_later(GREET_SECONDS, self._greet)
        self.controller.greet(self._hello)
        self._drain()

    def _drain(self) -> None:
        socket = self.controller.socket
        while not socket.closed and cast(int, socket.getsockopt(EVENTS)) & READABLE:
            message = self.controller.receive()
            if isinstance(message, Heartbeat):
                self.controller.beat(message)
                self.admitted = True
                if self.echo:
                    self.controller.send(Echo(message.time, perf_counter()))
            elif isinstance(message, Rejected):
                self.admitted = False
            if message:
                self._on_message(message)
