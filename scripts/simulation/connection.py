"""The real client connection, driven by the timeline in place of its thread."""

from typing import Any, ClassVar, cast

import zmq

from showctl.client.connection import ControllerConnection
from showctl.protocol.base import HEARTBEAT_SECONDS
from showctl.protocol.messages import Goodbye
from simulation.network import Network, VirtualDealer
from simulation.timeline import Process


class VirtualConnection(ControllerConnection):
    network: ClassVar[Network]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._process = Process.current
        super().__init__(*arguments, **options)
        self._wake_sender.close()
        self._wake_receiver.close()

    def close(self) -> None:
        self._closing, self.live = True, False
        for controller in self._controllers:
            controller.send(Goodbye())
            cast(VirtualDealer, controller.socket).disconnect()
        self._expire(float("inf"))

    def socket(self, kind: int) -> VirtualDealer:
        """As ZeroMQ's context."""
        return VirtualDealer(self.network, self._read)

    def register(self, socket: VirtualDealer, events: int) -> None:
        """As ZeroMQ's poller."""

    def _run(self) -> None:
        self._process.after(0, self._poll)

    def _wake_thread(self) -> None:
        self._flush()

    def _poll(self) -> None:
        if not self._closing:
            self._maintain(cast("zmq.Context[zmq.Socket[bytes]]", self), cast(zmq.Poller, self))
            self._process.after(HEARTBEAT_SECONDS / 2, self._poll)

    def _read(self, socket: object) -> None:
        self._hear(next(each for each in self._controllers if each.socket is socket))
