"""The windows, phones and buzzer reader. Each is the product's real connection, without a screen."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future

from showctl.client.keys import Credentials
from showctl.protocol.actions import Action
from showctl.protocol.base import Message
from showctl.protocol.buzzers import KEYBOARD, DeviceButton, DevicesPressed, DevicesReported, DeviceState, DevicesWanted
from showctl.protocol.messages import Hello, Reply, Status, Viewed
from showctl.protocol.roles import CREW
from showctl.protocol.status import Section
from showctl.protocol.views import View
from simulation.connection import VirtualConnection
from simulation.timeline import Host, Process

REPORT_SECONDS = 0.5


class Client(Process):
    def __init__(
        self, host: Host, hello: Hello, credentials: Callable[[], Credentials | None], person: int | None = None
    ) -> None:
        super().__init__(host, hello.device or hello.role)
        self.hello, self.person = hello, person
        self.is_crew = hello.role in CREW
        self.sections: tuple[Section, ...] = ()
        self.on_view: Callable[[Client, View], None] = lambda client, view: None
        self.connection: VirtualConnection
        self.run(lambda: setattr(self, "connection", VirtualConnection(hello, credentials, self._hear)))

    @property
    def view(self) -> View | None:
        """None while its controls are disabled."""
        return self.connection.view if self.running and self.connection.live else None

    @property
    def is_on_air(self) -> bool:
        return bool(self.view and self.connection.heartbeat and self.connection.heartbeat.active)

    def status_actions(self) -> Iterator[Action]:
        for section in self.sections if self.view else ():
            actions = (*section.actions, *(action for row in section.rows for action in row.actions))
            yield from (action for action in actions if not action.disabled)

    def order(self, words: Sequence[str], token: str, on_reply: Callable[[Reply], None]) -> None:
        def answered(future: Future[Reply]) -> None:
            if future.exception() is None:
                on_reply(future.result())

        self.run(lambda: self.connection.submit(words, token).add_done_callback(answered))

    def press(self, seat: int) -> None:
        """A key of a window, or the button on a phone."""
        self.connection.press(KEYBOARD, [str(seat)], self.host.monotonic())

    def _hear(self, message: Message) -> None:
        if isinstance(message, Status):
            self.sections = message.sections
        elif isinstance(message, Viewed):
            self.on_view(self, message.view)


class Reader(Client):
    """Holds a joystick that has a button for each seat."""

    def __init__(self, host: Host, credentials: Credentials) -> None:
        self._wanted = DevicesWanted()
        super().__init__(host, Hello("buzzers", host.name), lambda: credentials)
        self.after(0, self._report)

    def press(self, seat: int) -> None:
        if self._wanted.devices and (beat := self.connection.heartbeat):
            button = DeviceButton(self._wanted.devices[0].name, str(seat))
            self.connection.post(DevicesPressed((button,), self.host.monotonic(), beat.run, beat.time))

    def _hear(self, message: Message) -> None:
        if isinstance(message, DevicesWanted):
            self._wanted = message

    def _report(self) -> None:
        self.connection.post(DevicesReported(tuple(DeviceState(each.name, each.kind) for each in self._wanted.devices)))
        self.after(REPORT_SECONDS, self._report)
