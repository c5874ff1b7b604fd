"""The public client."""

import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from showctl.client.connection import ControllerConnection, Unreachable
from showctl.client.keys import Credentials, local_credentials
from showctl.protocol.base import DEFAULT_PORT, Message
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.messages import Hello, Reply, Viewed
from showctl.protocol.views import Summary, View

REJOIN_SECONDS = 5.0


class Outcome(NamedTuple):
    seq: int
    """The record that holds the command."""
    durable: bool
    """False if that record is not on the disk yet."""
    confirmed: bool
    """True if a standby has it too."""


class Client:
    """Made by `connect`. It reconnects by itself until it is closed."""

    def __init__(self, hello: Hello, credentials: Credentials) -> None:
        self._changed = threading.Condition()
        self._watchers: list[Callable[[View], None]] = []
        self._connection = ControllerConnection(hello, lambda: credentials, self._hear, lambda live: self._wake())

    @property
    def view(self) -> View:
        """The latest that this role was sent."""
        assert self._connection.view
        return self._connection.view

    @property
    def live(self) -> bool:
        """False after a second without a heartbeat."""
        return self._connection.live

    def send(self, command: str | Sequence[str]) -> Outcome:
        """Gives a line or a list of words. Raises `Refusal` or `Unreachable`."""
        parsed = Command.parse(command) if isinstance(command, str) else Command.of(command)
        self._await_connection(REJOIN_SECONDS)
        reply = _accepted(self._connection.submit((parsed.verb, *parsed.words)).result())
        return Outcome(reply.seq, reply.durable, reply.confirmed)

    def state(self) -> Summary:
        """What `showctl state --json` prints. Only the crew's roles may ask."""
        self._await_connection(REJOIN_SECONDS)
        summary = _accepted(self._connection.ask().result()).summary
        assert summary
        return summary

    def watch(self, watcher: Callable[[View], None]) -> None:
        """Calls `watcher` with each new view, on the client's own thread, where it must not call `send`."""
        self._watchers.append(watcher)

    def wait_for(self, condition: Callable[[View], object], timeout: float | None = None) -> View:
        """Raises `TimeoutError`."""
        with self._changed:
            view = self._changed.wait_for(lambda: view if condition(view := self.view) else None, timeout)
        if view is None:
            raise TimeoutError("The show did not reach that state in time.")
        return view

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _await_connection(self, timeout: float) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._connection.live or self._connection.rejection, timeout)
        if self._connection.rejection:
            raise Refusal(self._connection.rejection)
        return self._connection.live

    def _hear(self, message: Message) -> None:
        self._wake()
        if isinstance(message, Viewed):
            for watcher in self._watchers:
                watcher(message.view)

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()


def connect(role: str = "producer", *, port: int = DEFAULT_PORT, name: str = "", timeout: float = 3.0) -> Client:
    """Joins the show on this machine. `name` is how the log knows this client."""
    absent = Unreachable(f"No show is running on port {port}. Start one with 'showctl run', or give its --port.")
    if (credentials := local_credentials(role, port)) is None:
        raise absent
    client = Client(Hello(role[:200], name[:200]), credentials)
    try:
        if not client._await_connection(timeout):
            raise absent
    except BaseException:
        client.close()
        raise
    return client


def _accepted(reply: Reply) -> Reply:
    if reply.refusal:
        raise Refusal(reply.refusal)
    return reply
