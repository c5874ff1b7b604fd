"""The controller's one socket: ROUTER, under CURVE, on the asyncio loop."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, cast

import zmq
from zmq.utils import z85

from showctl.client.keys import LOOPBACK, KeyPair
from showctl.errors import Unusable
from showctl.ports import require_free_port, socket_trouble
from showctl.protocol import codec
from showctl.protocol.base import MAX_MESSAGE_BYTES, Message

MESSAGES_PER_TURN = 50
"""Then timers and heartbeats get their turn, however much is waiting."""
# Plain integers: pyzmq's enums cost more than the calls that they are passed to.
NOBLOCK, MORE, EVENTS, READABLE = int(zmq.NOBLOCK), int(zmq.SNDMORE), int(zmq.EVENTS), int(zmq.POLLIN)


class Arrival(NamedTuple):
    route: bytes
    key: str
    address: str
    message: Message


def check_port(port: int) -> None:
    """Raises `Unusable` if the port is taken, so that no log is set aside for a show that cannot open."""
    try:
        require_free_port(port)
    except OSError as error:
        raise _unusable(port, error.errno or 0) from None


def _unusable(port: int, error_number: int) -> Unusable:
    return Unusable(f"Port {port} cannot be used ({socket_trouble(error_number)}). Choose another with --port.")


class Router:
    def __init__(self, port: int, lan: bool, key: KeyPair, knows: Callable[[str], bool]) -> None:
        self.dropped = 0
        """Messages that were malformed, or came from nobody we know."""
        self._knows = knows
        self._deliver: Callable[[Arrival], None] = lambda arrival: None
        self._loop = asyncio.get_running_loop()
        self._drain_is_due = False
        self._context = zmq.Context()
        self._context.linger = 0
        self._authenticator = self._context.socket(zmq.REP)
        self._authenticator.bind("inproc://zeromq.zap.01")
        self._socket = socket = self._context.socket(zmq.ROUTER)
        socket.curve_secretkey, socket.curve_server = key.secret.encode(), True
        socket.router_mandatory = True
        socket.maxmsgsize = MAX_MESSAGE_BYTES
        socket.heartbeat_ivl, socket.heartbeat_timeout = 1000, 10_000
        try:
            socket.bind(f"tcp://{'*' if lan else LOOPBACK}:{port}")
        except zmq.ZMQError as error:
            self._context.destroy()
            raise _unusable(port, error.errno or 0) from None

    def listen(self, deliver: Callable[[Arrival], None]) -> None:
        self._deliver = deliver
        self._loop.add_reader(self._authenticator.fileno(), self._authenticate)
        self._loop.add_reader(self._socket.fileno(), self._drain)
        self._authenticate()
        self._drain_soon()

    def send(self, route: bytes, frame: bytes) -> bool:
        """False if that client has gone, or has stopped reading."""
        self._drain_soon()
        try:
            self._socket.send(route, NOBLOCK | MORE)
            self._socket.send(frame, NOBLOCK)
        except zmq.ZMQError:
            return False
        return True

    def close(self) -> None:
        self._loop.remove_reader(self._authenticator.fileno())
        self._loop.remove_reader(self._socket.fileno())
        self._socket.close(linger=200)
        self._context.destroy()

    def _drain_soon(self) -> None:
        # The socket's descriptor signals only changes, and a send can swallow the signal.
        if not self._drain_is_due:
            self._drain_is_due = True
            self._loop.call_soon(self._drain)

    def _drain(self) -> None:
        self._drain_is_due = False
        for _ in range(MESSAGES_PER_TURN):
            if self._socket.closed or not cast(int, self._socket.getsockopt(EVENTS)) & READABLE:
                return
            self._receive()
        self._drain_soon()

    def _receive(self) -> None:
        route = self._socket.recv(NOBLOCK)
        frames = [self._socket.recv(NOBLOCK, copy=False)]
        while frames[-1].more:
            frames.append(self._socket.recv(NOBLOCK, copy=False))
        frame = frames[0]
        key = str(frame.get("User-Id"))
        # A client that chose its own route could claim one that another has left.
        generated = len(route) == 5 and route[0] == 0
        sound = generated and len(frames) == 1 and self._knows(key)
        if sound and (message := codec.decode_for_controller(frame.bytes)):
            self._deliver(Arrival(route, key, str(frame.get("Peer-Address")), message))
        else:
            self.dropped += 1

    def _authenticate(self) -> None:
        """Answers handshakes by ZAP (ZeroMQ RFC 27). Each message of an admitted connection then carries its key."""
        while cast(int, self._authenticator.getsockopt(EVENTS)) & READABLE:
            version, request, *_, credential = self._authenticator.recv_multipart()
            key = z85.encode(credential)
            status = b"200" if self._knows(key.decode()) else b"400"
            self._authenticator.send_multipart([version, request, status, b"", key, b""])
