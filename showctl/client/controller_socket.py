"""One socket to one controller."""

from collections import deque
from contextlib import suppress
from time import perf_counter

import zmq
from msgspec import structs

from showctl.client.keys import Credentials
from showctl.protocol import codec
from showctl.protocol.base import HEARTBEAT_SECONDS, PROTOCOL_VERSION, Message
from showctl.protocol.messages import Heartbeat, Hello, Rejected, version_mismatch

MISSED_BEAT_SECONDS = HEARTBEAT_SECONDS * 1.6
REDIAL_SECONDS = 1.5


class ControllerSocket:
    def __init__(self, context: zmq.Context[zmq.Socket[bytes]], credentials: Credentials) -> None:
        self.endpoint, self.key = credentials.endpoint, credentials.key
        self.heartbeat: Heartbeat | None = None
        self._heard = self._greeted = float("-inf")
        self._offsets: deque[float] = deque([0.0], maxlen=16)
        self._offset = 0.0
        self._part, self._controller_version = "client", PROTOCOL_VERSION
        self.socket = context.socket(zmq.DEALER)
        self.socket.curve_serverkey = self.endpoint.server_key.encode()
        self.socket.curve_publickey = self.key.public.encode()
        self.socket.curve_secretkey = self.key.secret.encode()
        # Otherwise what is sent during an outage would reach the controller after it.
        self.socket.immediate = True
        self.socket.reconnect_ivl = 50
        self.socket.connect_timeout = 1000
        self.socket.heartbeat_ivl = 1000
        self.socket.heartbeat_timeout = 5000
        self._address, self._dialled = f"tcp://{self.endpoint.host}:{self.endpoint.port}", perf_counter()
        self.socket.connect(self._address)

    @property
    def silence(self) -> float:
        return perf_counter() - self._heard

    def show_time(self) -> float:
        return perf_counter() + self._offset

    def greet(self, hello: Hello) -> None:
        """Says hello again while there are no heartbeats, since a restarted controller knows nobody."""
        if min(self.silence, perf_counter() - self._greeted) > MISSED_BEAT_SECONDS:
            try:
                self._send(hello)
                self._greeted = self._dialled = perf_counter()
            except zmq.Again:
                self._redial()

    def _redial(self) -> None:
        """Connects again, since ZeroMQ gives up after a refused handshake and a standby learns our key later."""
        if min(self.silence, perf_counter() - self._dialled) > REDIAL_SECONDS:
            with suppress(zmq.ZMQError):
                self.socket.disconnect(self._address)
            self.socket.connect(self._address)
            self._dialled = perf_counter()

    def beat(self, heartbeat: Heartbeat) -> bool:
        """Notes a heartbeat, and gives whether it is a controller's first, or the first for a while."""
        new_run = self.heartbeat is None or self.heartbeat.run != heartbeat.run
        rejoined = new_run or self.silence > MISSED_BEAT_SECONDS
        if new_run:
            self._offsets.clear()
        self.heartbeat, self._heard = heartbeat, perf_counter()
        self._offsets.append(heartbeat.time - self._heard)
        # The heartbeat that was quickest on its way gives the highest offset.
        self._offset = max(self._offsets)
        return rejoined

    def send(self, message: Message) -> None:
        with suppress(zmq.Again):
            self._send(message)

    def receive(self) -> Message | None:
        """The next message, or None if it is malformed. Whatever an older controller sends becomes a rejection."""
        message = codec.decode_for_client(self.socket.recv())
        if isinstance(message, Heartbeat):
            self._controller_version = message.version
        if self._controller_version < PROTOCOL_VERSION:
            return Rejected(version_mismatch(self._controller_version, PROTOCOL_VERSION, self._part))
        return message

    def _send(self, message: Message) -> None:
        if isinstance(message, Hello):
            self._part = "standby" if message.role == "standby" else "client"
            message = structs.replace(message, version=PROTOCOL_VERSION)
        self.socket.send(codec.encode(message), zmq.NOBLOCK)
