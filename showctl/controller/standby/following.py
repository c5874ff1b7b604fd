"""The standby's side of a pair: it keeps a copy of the log, and the state that the copy leads to."""

import asyncio
from collections import deque
from collections.abc import Callable
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING

from showctl.client.connection import ControllerConnection
from showctl.client.keys import Credentials, find_credentials
from showctl.controller.joining.access import dismiss_revoked
from showctl.controller.settings import Settings
from showctl.engine import fold
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.recovery import resume_log
from showctl.log.rows import checksum, from_row
from showctl.log.store import create_log
from showctl.protocol.base import Message
from showctl.protocol.following import AccessCopy, Follow, Row, Rows
from showctl.protocol.messages import Heartbeat, Hello

if TYPE_CHECKING:
    from showctl.controller.controller import Controller

FIRST_CONTACT_SECONDS = 15
DRIFT_SECONDS = 0.5


def primary_credentials(settings: Settings) -> Credentials | None:
    return find_credentials("standby", settings.primary_port, settings.primary_host) if settings.primary_port else None


def fetch_beginning(settings: Settings, server_key: str) -> None:
    """Starts a log with the primary's first records, since a controller cannot exist without a show."""
    messages: SimpleQueue[Message] = SimpleQueue()
    link = ControllerConnection(Hello("standby"), lambda: primary_credentials(settings), messages.put)
    deadline = monotonic() + FIRST_CONTACT_SECONDS
    try:
        while not isinstance(message := messages.get(timeout=max(0, deadline - monotonic())), Rows):
            if link.rejection or monotonic() > deadline:
                raise Empty
            link.post(Follow("", 0, 0, 0, settings.port, server_key))
        create_log(settings.log_path, message.rows)
    except Empty:
        where = f"{settings.primary_host or 'this machine'}, port {settings.primary_port}"
        raise Unusable(link.rejection or f"No show answers at {where}. Start it first, with --lan.") from None
    finally:
        link.close()


class Following:
    """It stays linked after a takeover, so that the other controller learns of it as soon as it can."""

    def __init__(
        self,
        controller: "Controller",
        credentials: Credentials,
        on_epoch: Callable[[int], None],
        on_new_log: Callable[[], None],
    ) -> None:
        self.last_heard: float | None = None
        """The primary's show time at its last heartbeat."""
        self._controller, self._on_epoch, self._on_new_log = controller, on_epoch, on_new_log
        self._untaken: deque[tuple[Row, ...]] = deque()
        """Rows are sent once, so those that the disk refuses are tried again with each heartbeat."""
        self._last_row = self._read_last_row()
        self._closed = False
        loop = asyncio.get_running_loop()

        def relay(message: Message) -> None:
            loop.call_soon_threadsafe(self._hear, message)

        self.link = ControllerConnection(Hello("standby"), lambda: credentials, relay)

    def close(self) -> None:
        self._closed = True
        self.link.close()

    def _read_last_row(self) -> Row:
        log = self._controller.log
        return (list(log.waiting) or list(LogReader(log.path).rows(log.committed - 1)))[-1]

    def _hear(self, message: Message) -> None:
        controller = self._controller
        if self._closed:
            return
        with controller.guard("The primary could not be followed"):
            if isinstance(message, Heartbeat):
                self._beat(message)
            elif isinstance(message, AccessCopy) and not controller.active:
                controller.access.inherit(message.access)
                dismiss_revoked(controller)
            elif isinstance(message, Rows) and not controller.active:
                if message.rows[0][0] == 1:
                    self._untaken.clear()
                self._untaken.append(message.rows)
                self._keep_up()

    def _beat(self, beat: Heartbeat) -> None:
        controller = self._controller
        if beat.show == controller.show.id and beat.epoch > controller.show.epoch:
            self._on_epoch(beat.epoch)
        if beat.active and not controller.active:
            self.last_heard = beat.time
            if abs(self.link.show_time() - controller.clock.now()) > DRIFT_SECONDS:
                controller.set_clock(self.link.show_time())
        if beat.active:
            self._keep_up()

    def _keep_up(self) -> None:
        """Takes what has come, and says how much is on the disk."""
        controller = self._controller
        while self._untaken and not controller.active:
            self._take(self._untaken[0])
            self._untaken.popleft()
        seq, _, body = self._last_row
        show, port, key = controller.show, controller.settings.port, controller.access.keyring.server.public
        if controller.active or not controller.log.waiting:
            self.link.post(Follow(show.id, seq, checksum(body.encode()), show.epoch, port, key))

    def _take(self, rows: tuple[Row, ...]) -> None:
        controller, show = self._controller, self._controller.show
        if rows[0][0] == 1:
            self._start_over(rows)
        elif rows[0][0] == show.seq + 1:
            records = [from_row(row, show.plan) for row in rows]
            for record in records:
                show = fold.advance(show, record)
            controller.log.append(*rows)
            controller.adopt(show)
            for record in records:
                controller.orders.recorded(record)
        else:
            return
        self._last_row = rows[-1]

    def _start_over(self, rows: tuple[Row, ...]) -> None:
        """What only this controller has is set aside, never merged."""
        controller, path = self._controller, self._controller.settings.log_path
        old = controller.show
        controller.close_log()
        try:
            aside = create_log(path, rows)
            recovered = resume_log(path)
            controller.orders.replace_answers(recovered.answered)
            controller.adopt(recovered.show)
        finally:
            controller.open_log()
        controller.access.open(recovered.show.id)
        self._on_new_log()
        if recovered.show.id == old.id:
            controller.alarm(f"This machine had records that the running show does not. They are set aside in {aside}.")
        else:
            controller.announcer.warn(f"The old log is now {aside}")
