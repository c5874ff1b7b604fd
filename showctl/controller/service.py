"""A part of the controller that looks after one kind of thing around the game."""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import TYPE_CHECKING, Any, ClassVar

from showctl.controller.peers import Peer
from showctl.controller.router import Arrival
from showctl.engine.director import Origin
from showctl.engine.records import Record
from showctl.protocol.base import Message
from showctl.protocol.commands import Command
from showctl.protocol.roles import Role, Viewer
from showctl.protocol.status import Section

if TYPE_CHECKING:
    from showctl.controller.controller import Controller


class Service:
    """Every method runs on the loop, and must not block. An exception raises an alarm, and the show goes on."""

    verbs: ClassVar[frozenset[str]] = frozenset()
    roles: ClassVar[frozenset[Role]] = frozenset({"producer", "scorekeeper"})
    """Who may give its `verbs`."""
    messages: ClassVar[tuple[type[Message], ...]] = ()

    def __init__(self, controller: "Controller") -> None:
        self.controller = controller
        self.tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Keeps it among `tasks` until it ends. `close` cancels those, unless it is overridden."""
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def start(self) -> None:
        """Raises `Unusable` to stop the show from opening. On a standby, this waits for the takeover."""

    async def close(self) -> None:
        """Also when another controller has taken over: nothing more may then go out."""
        for task in self.tasks:
            task.cancel()

    def command(self, command: Command, origin: Origin) -> Awaitable[None] | None:
        """Raises `Refusal`. The controller logs the command unless this logs a record with `origin` itself."""
        raise NotImplementedError

    def receive(self, peer: Peer, message: Message) -> None:
        """One of `messages`, from any peer: check its role."""

    def stranger(self, arrival: Arrival) -> None:
        """A message from a key that may connect, but has not said hello."""

    def recorded(self, record: Record) -> None:
        """After the commit and before any view goes out. To log in answer, use `controller.soon`."""

    def joined(self, peer: Peer) -> None:
        """Also each time that a peer says hello again, since it may have missed something."""

    def left(self, peer: Peer) -> None:
        pass

    def heard_of_epoch(self, peer: Peer, epoch: int) -> None:
        """A peer has seen a higher epoch than this controller's."""

    def beat(self) -> None:
        """With every heartbeat."""

    def section(self, viewer: Viewer) -> Section | None:
        """For one of the crew. It is asked with every heartbeat, and sent when it has changed."""
        return None
