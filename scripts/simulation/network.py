"""The venue's network: ZeroMQ connections and UDP, with cut cables and messages that go astray."""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Any

import zmq

from showctl.client.keys import LOOPBACK
from showctl.controller.joining.access import Access
from showctl.controller.router import Arrival
from showctl.protocol import codec
from showctl.protocol.base import Message
from simulation.luck import Luck
from simulation.timeline import Host, Process, Timeline

LATENCY_SECONDS = 0.001
GIVE_UP_SECONDS = 5.5
"""A connection that has carried nothing for this long is closed, as ZeroMQ's own heartbeat does."""


class Network:
    def __init__(self, timeline: Timeline, luck: Luck) -> None:
        self.timeline, self.luck = timeline, luck
        self.cut: set[frozenset[str]] = set()
        """Pairs of addresses that cannot reach each other."""
        self.routers: dict[str, VirtualRouter] = {}
        self.udp: dict[tuple[str, int], VirtualUdp] = {}
        self.routes = count(1)
        self.on_sent: Callable[[Process, Process, bytes], None] = lambda controller, client, frame: None
        self.on_heard: Callable[[Process, Process, Message], None] = lambda receiver, sender, message: None
        """Told what a controller hears. `VirtualConnection` adds what a standby hears from its primary."""

    def joins(self, one: Host, other: Host) -> bool:
        return not self.cut or frozenset((one.address, other.address)) not in self.cut


class Pipe:
    """One direction of a connection. As on TCP, its messages keep their order, and losing one ends the connection."""

    def __init__(self, wire: "Wire", sender: Process, receiver: Process, deliver: Callable[[bytes], None]) -> None:
        self._wire, self._sender, self._receiver, self._deliver = wire, sender, receiver, deliver
        self._network = wire.network
        self._is_remote = sender.host is not receiver.host
        self._last_arrival = 0.0
        self._held: deque[bytes] = deque()

    def send(self, frame: bytes) -> None:
        timeline, luck = self._network.timeline, self._network.luck
        delay, copies = LATENCY_SECONDS, 1
        if self._is_remote and luck.stormy and luck.chance.random() < 0.02:
            if luck.strikes(0.1, "messages dropped"):
                self._wire.is_open = False
                return
            if luck.strikes(0.3, "messages delayed"):
                delay = luck.chance.uniform(0, luck.chance.choice((0.1, 0.5, 2.5)))
            elif luck.strikes(1, "messages repeated"):
                copies = 2
        self._last_arrival = max(self._last_arrival, timeline.now + delay)
        for _ in range(copies):
            timeline.at(self._last_arrival, self._arrive, frame)

    def _arrive(self, frame: bytes) -> None:
        if self._held:
            self._held.append(frame)
        elif self._is_passable():
            self._receiver.run(self._deliver, frame)
        elif self._receiver.alive:
            self._held.append(frame)
            self._retry(self._network.timeline.now)

    def _is_passable(self) -> bool:
        return self._receiver.running and self._network.joins(self._sender.host, self._receiver.host)

    def _retry(self, since: float) -> None:
        timeline = self._network.timeline
        if self._is_passable():
            while self._held and self._receiver.running:
                self._receiver.run(self._deliver, self._held.popleft())
        elif timeline.now - since > GIVE_UP_SECONDS:
            self._wire.is_open = False
            # What has reached a frozen process's machine still waits there to be read.
            if not self._network.joins(self._sender.host, self._receiver.host):
                self._held.clear()
        if self._held and self._receiver.alive:
            timeline.after(0.05, self._retry, since)


class Wire:
    def __init__(self, socket: "VirtualDealer", router: "VirtualRouter") -> None:
        self.network, self.client, self.router = router.network, socket.process, router
        self.is_open = True
        self.route, self.key = str(next(self.network.routes)).encode(), socket.curve_publickey.decode()
        self.address = LOOPBACK if socket.process.host is router.process.host else socket.process.host.address
        self.up = Pipe(self, socket.process, router.process, lambda frame: router.receive(self, frame))
        self.down = Pipe(self, router.process, socket.process, socket.receive)

    @property
    def works(self) -> bool:
        """The end of a process is noticed only from a machine that can reach it."""
        if self.is_open and not (self.client.alive and self.router.is_listening):
            self.is_open = not self.network.joins(self.client.host, self.router.process.host)
        return self.is_open


class VirtualRouter:
    """Stands in for `Router`."""

    def __init__(self, network: Network, access: Access, may_crash: Callable[[], bool]) -> None:
        self.dropped = 0
        self.network, self.process = network, Process.current
        self._access, self._may_crash = access, may_crash
        self._deliver: Callable[[Arrival, Process], object] | None = None
        self._wires: dict[bytes, Wire] = {}
        network.routers[self.process.host.address] = self

    @property
    def is_listening(self) -> bool:
        return self.process.alive and self._deliver is not None

    def listen(self, deliver: Callable[[Arrival], None]) -> None:
        loop = asyncio.get_running_loop()

        def hear(arrival: Arrival, sender: Process) -> None:
            self.network.on_heard(self.process, sender, arrival.message)
            deliver(arrival)

        self._deliver = lambda arrival, sender: loop.call_soon(hear, arrival, sender)

    def accept(self, socket: "VirtualDealer") -> Wire | None:
        is_meant = socket.curve_serverkey.decode() == self._access.keyring.server.public
        if not (self.is_listening and self.process.running and is_meant):
            return None
        if not self._access.knows(socket.curve_publickey.decode()):
            return None
        wire = Wire(socket, self)
        self._wires[wire.route] = wire
        return wire

    def receive(self, wire: Wire, frame: bytes) -> None:
        message = codec.decode_for_controller(frame)
        assert message, frame
        if self._deliver and self._access.knows(wire.key):
            self._deliver(Arrival(wire.route, wire.key, wire.address, message), wire.client)

    def send(self, route: bytes, frame: bytes) -> bool:
        wire, luck = self._wires[route], self.network.luck
        if self.process.alive and self._may_crash() and luck.strikes(0.0001, "crashes while telling"):
            self.process.kill()
        if not (self.process.alive and wire.works):
            return False
        self.network.on_sent(self.process, wire.client, frame)
        wire.down.send(frame)
        return True

    def close(self) -> None:
        self._deliver = None


class VirtualDealer:
    """Stands in for a client's ZeroMQ socket, which connects by itself whenever it can."""

    curve_serverkey: bytes
    curve_publickey: bytes

    def __init__(self, network: Network, on_readable: Callable[["VirtualDealer"], None]) -> None:
        self.process = Process.current
        self.wire: Wire | None = None
        self._network, self._on_readable = network, on_readable
        self._address = ""
        self._frame = b""

    def connect(self, endpoint: str) -> None:
        host = endpoint.removeprefix("tcp://").partition(":")[0]
        self._address = self.process.host.address if host == LOOPBACK else host

    def disconnect(self, endpoint: str = "") -> None:
        self._address = ""
        if self.wire:
            self.wire.is_open = False

    def send(self, frame: bytes, flags: int) -> None:
        if not (self.wire and self.wire.works):
            router = self._network.routers.get(self._address)
            reachable = router and self._network.joins(self.process.host, router.process.host)
            if not (wire := router.accept(self) if router and reachable else None):
                raise zmq.Again
            self.wire = wire
        if self.process.alive:
            self.wire.up.send(frame)

    def receive(self, frame: bytes) -> None:
        if self._address:
            self._frame = frame
            self._on_readable(self)

    def recv(self) -> bytes:
        return self._frame


class VirtualUdp:
    """Stands in for a bound UDP socket. What comes while its process is frozen waits to be read."""

    def __init__(self, network: Network, port: int) -> None:
        self.process = Process.current
        self.place = self.process.host.address, port or 40_000 + next(network.routes)
        self.on_packet: Callable[[Process, bytes], None] | None = None
        """Takes each packet at once, with its sender, in place of `recvfrom`."""
        self._network = network
        self._packets: deque[tuple[bytes, tuple[str, int]]] = deque()
        self._on_readable: Callable[[], object] | None = None
        network.udp[self.place] = self

    def setsockopt(self, *option: Any) -> None:
        pass

    def watch(self, on_readable: Callable[[], object] | None) -> None:
        self._on_readable = on_readable

    def sendto(self, packet: bytes, place: tuple[str, int]) -> None:
        target = self._network.udp.get(place)
        if target and self.process.alive and self._network.joins(self.process.host, target.process.host):
            if target.on_packet:
                target.on_packet(self.process, packet)
            else:
                target.process.after(LATENCY_SECONDS, target._arrive, packet, self.place)

    def recvfrom(self, size: int) -> tuple[bytes, tuple[str, int]]:
        if not self._packets:
            raise BlockingIOError
        return self._packets.popleft()

    def close(self) -> None:
        self._packets.clear()
        if self._network.udp.get(self.place) is self:
            del self._network.udp[self.place]

    def _arrive(self, packet: bytes, sender: tuple[str, int]) -> None:
        if self._on_readable:
            self._packets.append((packet, sender))
            self._on_readable()
