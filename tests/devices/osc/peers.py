"""Stand-ins for the other end of an OSC connection. They read and write with python-osc, not with our code."""

import json
import socket
import threading
from contextlib import ExitStack, closing, suppress
from functools import reduce

import pytest
from pythonosc import slip
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import OscMessageBuilder

from showctl.log.reader import LogReader
from showctl.protocol.status import Row
from tests.support import eventually

ROUTINE = ("/eos/ping", "/thump", "/feedback/pb+exec")


def packet(address, *arguments):
    builder = OscMessageBuilder(address)
    for argument in arguments:
        builder.add_arg(argument)
    return builder.build().dgram


def bundle(*packets, time_tag=1):
    return b"#bundle\0" + time_tag.to_bytes(8) + b"".join(len(each).to_bytes(4) + each for each in packets)


NEXT = packet("/showctl/next")
HAZARDS = {
    "a length that makes python-osc loop for ever": bundle() + b"\xff\xff\xff\xfc",
    "a length past the end": bundle(NEXT) + b"\0\0\1\0" + NEXT,
    "a bundle cut short": bundle()[:12],
    "a very deep bundle": reduce(lambda inner, _: bundle(inner), range(2000), NEXT),
    "a very long bundle": bundle(*[NEXT] * 200),
    "invalid UTF-8 in the address": b"/showctl/\xff\xfe\0,\0\0\0",
    "invalid UTF-8 in a string": b"/showctl/pick\0\0\0,s\0\0\xc3\x28\0\0",
    "a float cut short": packet("/showctl/next", 1.0)[:-2],
    "a missing float": packet("/showctl/next", 1.0)[:-4],
    "not a number": packet("/showctl/next", float("nan")),
    "an unknown tag": b"/showctl/next\0\0\0,Zi\0\0\0\0\1",
    "a blob of negative length": b"/showctl/next\0\0\0,b\0\0\xff\xff\xff\xfc",
    "a string that never ends": b"/showctl/next",
    "plain text": b"next\n",
    "nothing": b"",
}


class Peer:
    """Keeps each message as `(address, *arguments)`, but for pings."""

    def __init__(self):
        self.messages, self.pings, self.closed = [], 0, False

    @property
    def addresses(self):
        return [message[0] for message in list(self.messages)]

    def take(self, last):
        """Waits for a message to `last`, and gives all that came up to it."""
        eventually(lambda: last in self.addresses)
        count = self.addresses.index(last) + 1
        taken, self.messages[:count] = self.messages[:count], []
        return taken

    def _keep(self, data):
        message = OscMessage(data)
        if message.address in ROUTINE:
            self.pings += 1
        else:
            self.messages.append((message.address, *message.params))
        return message


class UdpPeer(Peer):
    def __init__(self, host="127.0.0.1", port=0):
        super().__init__()
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind((host, port))
        self.socket.settimeout(0.1)
        self.port, self.sender = self.socket.getsockname()[1], None
        self.react = lambda message: None
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, port, address, *arguments):
        self.socket.sendto(address if isinstance(address, bytes) else packet(address, *arguments), ("127.0.0.1", port))

    def close(self):
        self.closed = True

    def _read(self):
        with self.socket:
            while not self.closed:
                with suppress(TimeoutError, ConnectionError):
                    data, self.sender = self.socket.recvfrom(65536)
                    self.react(self._keep(data))


class TcpPeer(Peer):
    """Hangs up on the wrong framing, as Eos does."""

    def __init__(self, framing="tcp", port=0):
        super().__init__()
        self.framing, self.answering = framing, True
        self.server = socket.create_server(("127.0.0.1", port))
        self.server.settimeout(0.1)
        self.port = self.server.getsockname()[1]
        self.connection, self.connections, self.misframed = None, 0, 0
        self._writing = threading.Lock()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def frame(self, data):
        return slip.encode(data) if self.framing == "slip" else len(data).to_bytes(4) + data

    def say(self, address, *arguments):
        self.write(self.frame(packet(address, *arguments)))

    def write(self, *pieces):
        with self._writing:
            for piece in pieces:
                self.connection.sendall(piece)

    def hang_up(self):
        with suppress(OSError, AttributeError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.closed = True
        while self._thread.is_alive():
            self.hang_up()
            self._thread.join(0.1)

    def react(self, message):
        pass

    def _serve(self):
        with self.server:
            while not self.closed:
                with suppress(OSError):
                    self.connection, _ = self.server.accept()
                    self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    self.connections += 1
                    with self.connection, self.connection.makefile("rb") as stream:
                        while data := self._next_packet(stream):
                            message = self._keep(data)
                            if self.answering:
                                self.react(message)

    def _next_packet(self, stream):
        first = stream.read(1)
        if first and first != (slip.END if self.framing == "slip" else b"\0"):
            self.misframed += 1
        elif first and self.framing == "slip":
            return slip.decode(first + b"".join(iter(lambda: stream.read(1).strip(slip.END), b"")) + slip.END)
        elif first:
            return stream.read(int.from_bytes(stream.read(3)))
        return None


class Eos(TcpPeer):
    def react(self, message):
        if message.address == "/eos/ping":
            self.say("/eos/out/ping")
        elif message.address.startswith("/eos/cue/"):
            self.say(message.address.replace("/eos/", "/eos/out/event/"), "Quiz")


class QLab(TcpPeer):
    """Obeys nothing on a connection until it has the passcode, as a string."""

    def __init__(self, passcode="0042", missing=()):
        self.passcode, self.missing, self.started, self.admitted = passcode, missing, [], None
        super().__init__("slip")

    def react(self, message):
        if message.address == "/connect":
            self.admitted = self.connection if message.params == [self.passcode] else None
            self._reply(message, "ok", "ok:view|edit|control" if self.admitted else "badpass")
        elif self.admitted is not self.connection:
            self._reply(message, "denied")
        elif message.address in self.missing:
            self._reply(message, "error")
        else:
            if message.address.endswith("/start"):
                self.started.append(message.address.split("/")[2])
            self._reply(message, "ok")

    def _reply(self, message, status, data=None):
        body = {"workspace_id": "W1", "address": message.address, "status": status} | ({"data": data} if data else {})
        self.say(f"/reply{message.address}", json.dumps(body))


def desk_table(peer, preset="generic", name="lights", keys=""):
    return f'[[desk]]\nname = "{name}"\npreset = "{preset}"\nhost = "127.0.0.1"\nport = {peer.port}\n{keys}\n'


def row(crew, label):
    """As a console shows it. `crew` is a `Listener`."""
    return next(
        (each for each in eventually(lambda: crew.sections.get("Desks")).rows if each.label.split(" · ")[0] == label),
        Row(""),
    )


def records(show):
    return [record for record, _ in LogReader(show.log).shows()]


@pytest.fixture
def peer():
    """Makes a stand-in of the given class, and closes it afterwards."""
    with ExitStack() as cleanup:
        yield lambda kind=UdpPeer, **keys: cleanup.enter_context(closing(kind(**keys)))
