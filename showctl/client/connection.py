"""A client's standing connection: it joins, rejoins, follows a takeover, and knows when it has lost touch."""

import logging
import secrets
import socket
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from time import perf_counter

import zmq

from showctl.client.controller_socket import ControllerSocket
from showctl.client.keys import Credentials
from showctl.protocol.base import HEARTBEAT_SECONDS, SILENCE_SECONDS, Message
from showctl.protocol.buzzers import ButtonsPressed
from showctl.protocol.commands import Command, Refusal, require_utf8
from showctl.protocol.messages import Ask, Echo, Goodbye, Heartbeat, Hello, Order, Rejected, Reply, Viewed
from showctl.protocol.roles import CREW, CROWD_ROLES
from showctl.protocol.views import View

REPLY_SECONDS = 15.0
FALL_BACK_SECONDS = 2.0
"""Longer than a controller takes to restart."""
NOT_CONNECTED = "There is no connection to the controller."


class Unreachable(ConnectionError):
    """There is no show to talk to, or it did not answer."""


class ControllerConnection:
    """Every method may be called from any thread. The callbacks run on the connection's own."""

    def __init__(
        self,
        hello: Hello,
        credentials: Callable[[], Credentials | None],
        on_message: Callable[[Message], None] = lambda message: None,
        on_live: Callable[[bool], None] = lambda live: None,
        *,
        echo: bool = True,
    ) -> None:
        """Connects in the background. Without `echo`, the owner answers the heartbeats."""
        require_utf8(hello.role, hello.name)
        self.view: View | None = None
        self.live = False
        self.rejection = ""
        self.malformed = 0
        self._hello, self._credentials, self._echo = hello, credentials, echo
        self._on_message, self._on_live = on_message, on_live
        self._controllers: list[ControllerSocket] = []
        self._current: ControllerSocket | None = None
        self._epoch = 0
        self._been_on_air = False
        self._pending: dict[str, tuple[Message, Future[Reply], float]] = {}
        self._outbox: deque[Message] = deque()
        self._wake_sender, self._wake_receiver = socket.socketpair()
        self._wake_sender.setblocking(False)
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="showctl connection", daemon=True)
        self._thread.start()

    @property
    def heartbeat(self) -> Heartbeat | None:
        return self._current.heartbeat if self._current else None

    def show_time(self) -> float:
        """The controller's clock, as nearly as this client knows it."""
        return self._current.show_time() if self._current else 0.0

    def post(self, message: Message) -> None:
        """Sends a message that has no reply. Without a connection it is dropped, and never delivered late."""
        if self.live:
            self._outbox.append(message)
            self._wake_thread()

    def press(self, device: str, buttons: Sequence[str], stamp: float, uncertainty_ms: float = 0) -> None:
        """Reports a press. `stamp` is `time.perf_counter()` at capture."""
        if beat := self.heartbeat:
            self.post(ButtonsPressed(device, tuple(buttons), stamp, beat.run, beat.time, uncertainty_ms))

    def submit(self, words: Sequence[str], token: str = "") -> Future[Reply]:
        """Gives a command. One that the controller could not be sent is refused here, in the same way."""
        try:
            Command.of(words)
        except Refusal as refusal:
            refused: Future[Reply] = Future()
            refused.set_result(Reply("", str(refusal)))
            return refused
        beat = self.heartbeat
        order = Order(secrets.token_hex(10), tuple(words), beat.run if beat else "", beat.time if beat else 0, token)
        return self._request(order.id, order)

    def ask(self) -> Future[Reply]:
        question = Ask(secrets.token_hex(10))
        return self._request(question.id, question)

    def close(self) -> None:
        self._closing = True
        self._wake_thread()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _request(self, request_id: str, message: Message) -> Future[Reply]:
        future: Future[Reply] = Future()
        future.set_running_or_notify_cancel()
        # Listed before the look at `live`, so that a connection that is closing cannot miss it.
        self._pending[request_id] = message, future, perf_counter() + REPLY_SECONDS
        if self.live:
            self._outbox.append(message)
            self._wake_thread()
        elif self._pending.pop(request_id, None):
            future.set_exception(Unreachable(self.rejection or NOT_CONNECTED))
        return future

    def _wake_thread(self) -> None:
        with suppress(OSError):
            self._wake_sender.send(b"!")

    def _run(self) -> None:
        context, due = zmq.Context(), 0.0
        poller = zmq.Poller()
        poller.register(self._wake_receiver, zmq.POLLIN)
        while not self._closing:
            if perf_counter() >= due:
                self._maintain(context, poller)
                due = perf_counter() + HEARTBEAT_SECONDS / (2 if self.live else 10)
            ready = dict(poller.poll(int(max(0.0, due - perf_counter()) * 1000) + 1))
            self._flush()
            if self._wake_receiver.fileno() in ready:
                self._wake_receiver.recv(4096)
                # That may have taken the signal of a message that came after the first flush.
                self._flush()
            for controller in self._controllers:
                if controller.socket in ready:
                    self._hear(controller)
        self._flush()
        self.live = False
        for controller in self._controllers:
            controller.send(Goodbye())
            controller.socket.close(linger=100)
        context.term()
        self._wake_sender.close()
        self._wake_receiver.close()
        self._expire(float("inf"))

    def _flush(self) -> None:
        while self._outbox:
            message = self._outbox.popleft()
            try:
                if self._current:
                    self._current.send(message)
            except (UnicodeError, TypeError, OverflowError):
                logging.getLogger(__name__).exception("A %s could not be encoded", type(message).__name__)

    def _maintain(self, context: zmq.Context[zmq.Socket[bytes]], poller: zmq.Poller) -> None:
        beat = self.heartbeat
        wanted = None if self._controllers else self._credentials()
        if (
            beat
            and beat.partner
            and self._hello.role not in ("standby", "relay")
            and all(controller.endpoint != beat.partner for controller in self._controllers)
        ):
            wanted = Credentials(beat.partner, self._controllers[0].key)
        if wanted:
            self._controllers.append(ControllerSocket(context, wanted))
            poller.register(self._controllers[-1].socket, zmq.POLLIN)
        for controller in self._controllers:
            controller.greet(self._hello)
        if self._current and self._current.silence > SILENCE_SECONDS:
            self._set_live(False)
        self._expire(perf_counter())

    def _expire(self, now: float) -> None:
        for request_id, (_, future, deadline) in list(self._pending.items()):
            if deadline < now and self._pending.pop(request_id, None) is not None:
                future.set_exception(Unreachable("The controller did not answer. Check whether it happened."))

    def _hear(self, controller: ControllerSocket) -> None:
        message = controller.receive()
        if message is None:
            self.malformed += 1
        elif isinstance(message, Heartbeat):
            self._beat(controller, message)
        elif controller is self._current or (self._current is None and isinstance(message, Rejected)):
            self._take(message)

    def _beat(self, controller: ControllerSocket, beat: Heartbeat) -> None:
        before = self.heartbeat
        rejoined = controller.beat(beat)
        if controller is not self._current and self._prefers(beat):
            self._current, rejoined = controller, True
            self._set_live(False)
            controller.send(self._hello)
        same_show = before is None or before.show == beat.show
        if controller is not self._current:
            controller.send(Echo(beat.time, perf_counter(), self._epoch if same_show else 0))
            return
        self._epoch = max(self._epoch, beat.epoch) if same_show else beat.epoch
        self._been_on_air |= beat.active
        if self._echo:
            controller.send(Echo(beat.time, perf_counter(), self._epoch))
        if rejoined or (before and before.active != beat.active):
            self._ask_again(controller, beat)
        if not rejoined and self.view and not self.rejection and self.view.epoch == beat.epoch == self._epoch:
            self._set_live(True)
        elif self._hello.role in CROWD_ROLES and beat.epoch == self._epoch:
            # These are sent no view.
            self._set_live(True)
        self._tell(self._on_message, beat)

    def _ask_again(self, controller: ControllerSocket, beat: Heartbeat) -> None:
        """Repeats what has no reply. An order keeps its id and heartbeat, so it is refused unless it had happened."""
        for message, _, _ in list(self._pending.values()):
            # A standby cannot say that an order to the primary did not happen: it may only not have heard.
            if beat.active or not isinstance(message, Order) or message.run == beat.run:
                controller.send(message)

    def _prefers(self, other: Heartbeat) -> bool:
        """Whether to leave the present controller for the one that sent this. The epoch never goes back."""
        if self._current is None or (current := self._current.heartbeat) is None:
            return True
        if other.show != current.show or other.epoch < self._epoch:
            return False
        if other.active:
            return other.epoch > self._epoch or (self._been_on_air and not current.active)
        # When the show falls silent, the crew are shown the standby and its Take Over.
        return self._current.silence > FALL_BACK_SECONDS and self._hello.role in CREW and not self._hello.link

    def _take(self, message: Message) -> None:
        if isinstance(message, Viewed):
            if message.view.epoch < self._epoch:
                return
            self.view, self.rejection = message.view, ""
            self._set_live(True)
        elif isinstance(message, Rejected):
            self.rejection = message.reason
            self._set_live(False)
        elif isinstance(message, Reply) and (pending := self._pending.pop(message.id, None)):
            pending[1].set_result(message)
        self._tell(self._on_message, message)

    def _set_live(self, live: bool) -> None:
        if live != self.live:
            self.live = live
            self._tell(self._on_live, live)

    @staticmethod
    def _tell(callback: Callable[..., None], news: object) -> None:
        try:
            callback(news)
        except Exception:
            # A fault in a watcher must not end the connection.
            logging.getLogger(__name__).exception("A callback failed")
