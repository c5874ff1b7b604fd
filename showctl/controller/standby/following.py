"""The standby's side of a pair: it keeps a copy of the log, and the state that the copy leads to."""

import asyncio
from collections import deque
from collections.abc import Callable
from queue import Empty, SimpleQueue
from time import monotonic

from showctl.client.connection import ControllerConnection
from showctl.client.keys import Credentials, find_credentials
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.joining.access import Access
from showctl.controller.live_show import LiveShow
from showctl.controller.media.copying import FileCopier
from showctl.controller.media.library import Library
from showctl.controller.peers import Peers
from showctl.controller.replies import Replies
from showctl.controller.settings import Settings
from showctl.controller.signals import Signal
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.recovery import resume_log
from showctl.log.rows import checksum
from showctl.log.store import create_log
from showctl.protocol.base import Message
from showctl.protocol.following import AccessCopy, Follow, Row, Rows
from showctl.protocol.media import Chunk, FileList
from showctl.protocol.messages import Heartbeat, Hello

FIRST_CONTACT_SECONDS = 15
DRIFT_SECONDS = 0.5


def primary_credentials(settings: Settings) -> Credentials | None:
    return find_credentials("standby", settings.primary_port, settings.primary_host) if settings.primary_port else None


def fetch_beginning(settings: Settings, server_key: str) -> None:
    """Starts a log with the primary's first records, since a controller cannot exist without a show."""
    messages: SimpleQueue[Message] = SimpleQueue()
    connection = ControllerConnection(Hello("standby"), lambda: primary_credentials(settings), messages.put)
    deadline = monotonic() + FIRST_CONTACT_SECONDS
    try:
        while not isinstance(message := messages.get(timeout=max(0, deadline - monotonic())), Rows):
            if connection.rejection or monotonic() > deadline:
                raise Empty
            connection.post(Follow("", 0, 0, 0, settings.port, server_key))
        create_log(settings.log_path, message.rows)
    except Empty:
        where = f"{settings.primary_host or 'this machine'}, port {settings.primary_port}"
        raise Unusable(connection.rejection or f"No show answers at {where}. Start it first, with --lan.") from None
    finally:
        connection.close()


class Following:
    """Copies the other controller's log. It stays connected after a takeover, so that the other soon learns of it."""

    def __init__(
        self,
        live: LiveShow,
        log: CommitQueue,
        peers: Peers,
        replies: Replies,
        access: Access,
        library: Library,
        clock: ShowClock,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
        connect: Callable[[Credentials, Callable[[Message], None]], ControllerConnection],
        credentials: Credentials,
    ) -> None:
        self.last_heard: float | None = None
        """The primary's show time at its last heartbeat."""
        self.heard_of_epoch: Signal[[int]] = Signal()
        self.log_replaced: Signal[[]] = Signal()
        self._live, self._log, self._peers, self._replies, self._access = live, log, peers, replies, access
        self._clock, self._settings, self._announcer, self._alarms = clock, settings, announcer, alarms
        self._untaken: deque[tuple[Row, ...]] = deque()
        """Rows are sent once, so those that the disk refuses are tried again with each heartbeat."""
        self._last_row = (log.unsaved or list(LogReader(log.path).rows(live.decided.seq - 1)))[-1]
        self._closed = False
        loop = asyncio.get_running_loop()
        self._copier = FileCopier(library, lambda message: self.connection.post(message))

        def relay(message: Message) -> None:
            if isinstance(message, Chunk | FileList):
                self._copier.receive(message)
            else:
                loop.call_soon_threadsafe(self._hear, message)

        self.connection: ControllerConnection = connect(credentials, relay)

    def close(self) -> None:
        self._closed = True
        self._copier.close()
        self.connection.close()

    def _hear(self, message: Message) -> None:
        if self._closed:
            return
        with self._alarms.guard("The primary could not be followed"):
            if isinstance(message, Heartbeat):
                self._beat(message)
            elif isinstance(message, AccessCopy) and not self._live.active:
                self._access.take_copy(message.access)
                self._access.dismiss_revoked(self._peers, self._live.show)
            elif isinstance(message, Rows) and not self._live.active:
                if message.rows[0][0] == 1:
                    self._untaken.clear()
                self._untaken.append(message.rows)
                self._take_rows()

    def _beat(self, beat: Heartbeat) -> None:
        if beat.show == self._live.show.id and beat.epoch > self._live.decided.epoch:
            self.heard_of_epoch.emit(beat.epoch)
        if beat.active and not self._live.active:
            self.last_heard = beat.time
            if abs(self.connection.show_time() - self._clock.now()) > DRIFT_SECONDS:
                self._clock.set(self.connection.show_time())
        if beat.active:
            self._confirm_and_go_on()

    def _confirm_and_go_on(self) -> None:
        if self._closed:
            return
        seq, _, body = self._last_row
        show, port, key = self._live.show, self._settings.port, self._access.keyring.server.public
        if self._live.active or self._log.is_durable(seq):
            self.connection.post(Follow(show.id, seq, checksum(body.encode()), show.epoch, port, key))
        self._take_rows()

    def _take_rows(self) -> None:
        """Logs all that has come as one group, once the last group has been confirmed or its disk given up on."""
        if self._live.active or not self._untaken or not self._live.is_all_published:
            return
        while self._untaken:
            rows = self._untaken[0]
            if rows[0][0] == 1:
                self._start_over(rows)
                self._last_row = rows[-1]
            elif rows[0][0] == self._live.decided.seq + 1:
                self._live.follow(rows)
                self._last_row = rows[-1]
            self._untaken.popleft()
        self._live.when_published(self._confirm_and_go_on)

    def _start_over(self, rows: tuple[Row, ...]) -> None:
        """Sets this controller's log aside, unmerged, and begins a new one with these rows."""
        old = self._live.show
        self._log.close()
        try:
            aside = create_log(self._log.path, rows)
            recovered = resume_log(self._log.path)
            self._replies.replace_answers(recovered.answered)
            self._live.adopt(recovered.show)
            self._log.history = recovered.history
        finally:
            self._log.open()
        self._access.open(recovered.show.id)
        self.log_replaced.emit()
        if recovered.show.id == old.id:
            self._alarms.add(f"This machine had records that the running show does not. They are set aside in {aside}.")
        else:
            self._announcer.warn(f"The old log is now {aside}")
