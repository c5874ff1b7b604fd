"""The parts of the controller that each look after one kind of thing around the game, and the list of those running."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from showctl.controller.alarms import Alarms, Tasks
from showctl.controller.peers import Peer, Peers
from showctl.controller.router import Arrival
from showctl.engine.commands.declaration import Declaration
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.protocol.base import Message
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section

Events = Sequence[Any] | None
Handler = Callable[..., Events | Awaitable[Events]]
"""Takes the command's `Origin` and a value for each declared argument. Raises `Refusal`, or gives events to log."""
Handlers = Mapping[Declaration[Show], Handler]


class Service:
    """Every method runs on the loop, and must not block. An exception raises an alarm, and the show goes on."""

    messages: ClassVar[tuple[type[Message], ...]] = ()
    """The kinds that `receive` is given."""

    def __init__(self, alarms: Alarms) -> None:
        self.alarms, self.tasks = alarms, Tasks(alarms)

    async def start(self) -> None:
        """Raises `Unusable` to stop the show from opening. On a standby, this waits for the takeover."""

    async def close(self) -> None:
        """Ends its work, when the show closes or another controller takes over. Nothing more may then go out."""
        self.tasks.cancel()

    def handlers(self) -> Handlers:
        """Its commands. `Orders` checks the role and the lock, reads the arguments, and logs each."""
        return {}

    def receive(self, peer: Peer, message: Message) -> None:
        """Takes one of `messages`, from any peer: check its role."""

    def stranger(self, arrival: Arrival) -> None:
        """Takes a message from a key that may connect, but has not said hello."""

    def decided(self, record: Record) -> None:
        """Hears of a record that is not durable yet. It may neither send nor log anything."""

    def published(self, record: Record) -> None:
        """Hears of each record, after its commit and before any view. `LiveShow.show` is the state after it."""

    def joined(self, peer: Peer) -> None:
        """Hears of a new peer, and of one that says hello again, since it may have missed something."""

    def left(self, peer: Peer) -> None:
        pass

    def heard_of_epoch(self, peer: Peer, epoch: int) -> None:
        """Hears that a peer has seen a higher epoch than this controller's."""

    def cues_released(self) -> None:
        """Hears that cues go out again after a freeze. Those that fell due meanwhile were dropped."""

    def beat(self) -> None:
        """Is called with every heartbeat."""

    def section(self, viewer: Viewer) -> Section | None:
        """Its status for one of the crew, with every button. `StatusSender` removes those that are not theirs."""
        return None

    def sections(self, viewer: Viewer) -> Sequence[Section | None]:
        """For a service that has several."""
        return (self.section(viewer),)


class Services:
    def __init__(self, peers: Peers, alarms: Alarms) -> None:
        self._peers, self._alarms = peers, alarms
        self._running: list[Service] = []

    def __iter__(self) -> Iterator[Service]:
        return iter(self._running)

    async def start(self, service: Service) -> None:
        try:
            await service.start()
        except BaseException:
            service.tasks.cancel()
            raise
        self._running.append(service)
        for peer in self._peers:
            service.joined(peer)

    def dismiss(self, services: Sequence[Service]) -> None:
        """Tells them nothing more, even before `stop` has its turn."""
        self._running = [service for service in self._running if service not in services]

    async def stop(self, services: Sequence[Service]) -> None:
        self.dismiss(services)
        for service in reversed(services):
            with self._alarms.guard(f"{type(service).__name__} failed"):
                await service.close()

    def each(self, work: Callable[[Service], object]) -> None:
        for service in self._running:
            try:
                work(service)
            except Exception as error:
                self._alarms.fault(f"{type(service).__name__} failed", error)

    def find_handler(self, verb: str) -> tuple[Declaration[Show], Handler] | None:
        handlers = (each for service in self._running for each in service.handlers().items())
        return next((each for each in handlers if each[0].verb == verb), None)
