"""The standby's side of a pair: it keeps a copy of the log, and the state that the copy leads to."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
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
from showctl.log.history import History
from showctl.log.recovery import recover
from showctl.log.store import create_log
from showctl.log.summary import last_step_of, scores_of
from showctl.processes import shell_word
from showctl.protocol.base import Message
from showctl.protocol.following import AccessCopy, Compare, FetchLog, Follow, LogPart, Mark, Rows
from showctl.protocol.media import Chunk, FileList
from showctl.protocol.messages import Heartbeat, Hello

FIRST_CONTACT_SECONDS = 15
DRIFT_SECONDS = 0.5
FETCH_SECONDS = 5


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
        self.compared: Signal[[Compare]] = Signal()
        self.log_replaced: Signal[[]] = Signal()
        self.is_replacing = False
        """The log is closed, while another takes its place."""
        self._live, self._log, self._peers, self._replies, self._access = live, log, peers, replies, access
        self._clock, self._settings, self._announcer, self._alarms = clock, settings, announcer, alarms
        self._untaken: deque[Rows] = deque()
        self._parts: asyncio.Queue[LogPart] = asyncio.Queue()
        self._closed = False
        loop = asyncio.get_running_loop()
        self._copier = FileCopier(library, lambda message: self.connection.post(message))

        def relay(message: Message) -> None:
            if isinstance(message, Chunk | FileList):
                self._copier.receive(message)
            else:
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._hear, message)

        self.connection: ControllerConnection = connect(credentials, relay)

    def close(self) -> None:
        self._closed = True
        self._copier.close()
        self.connection.close()

    async def copy_log(self, must_have: Mark | None) -> None:
        """Makes this log the same as the other's. It gives up if the other falls silent, or lacks `must_have`.

        A log that is not a beginning of the other is replaced only once the whole of that has come.
        """
        whole: History | None = None
        with suppress(TimeoutError):
            while True:
                part = await self._fetch(whole.mark(whole.last) if whole else self._last)
                if not self._may_log:
                    return
                if part.rows and part.rows[0][0] == 1:
                    whole = History(part.rows)
                elif whole:
                    whole.extend(part.rows)
                elif part.rows and part.after == self._last:
                    self._live.follow(part.rows)
                await self._live.until_published()
                if part.is_last:
                    break
            if whole and (must_have is None or whole.has(must_have)):
                await self._replace_log(whole, is_lossless=must_have is not None)

    async def _fetch(self, after: Mark) -> LogPart:
        self._parts = asyncio.Queue()
        self.connection.post(FetchLog(after))
        async with asyncio.timeout(FETCH_SECONDS):
            while (part := await self._parts.get()).after != after:
                pass
        return part

    def _hear(self, message: Message) -> None:
        if self._closed:
            return
        with self._alarms.guard("The primary could not be followed"):
            if isinstance(message, Heartbeat):
                self._beat(message)
            elif isinstance(message, AccessCopy) and not self._live.active:
                self._access.take_copy(message.access)
                self._access.dismiss_revoked(self._peers, self._live.show)
            elif isinstance(message, Compare):
                self.compared.emit(message)
            elif isinstance(message, LogPart):
                self._parts.put_nowait(message)
            elif isinstance(message, Rows) and self._may_log:
                self._untaken.append(message)
                self._take_rows()

    @property
    def _may_log(self) -> bool:
        return not (self._live.active or self.is_replacing or self._closed)

    @property
    def _last(self) -> Mark:
        return self._log.history.mark(self._log.history.last)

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
        if self._closed or self.is_replacing:
            return
        last, show = self._last, self._live.show
        if self._live.active or self._log.is_durable(last.seq):
            port, key, crowd = self._settings.port, self._access.keyring.server.public, self._access.crowd_origin
            self.connection.post(Follow(show.id, last.seq, last.checksum, show.epoch, port, key, crowd))
        self._take_rows()

    def _take_rows(self) -> None:
        """Logs all that has come as one group, once the last group has been confirmed or its disk given up on."""
        if not (self._may_log and self._untaken and self._live.is_all_published):
            return
        while self._untaken:
            if (message := self._untaken.popleft()).after == self._last:
                self._live.follow(message.rows)
        self._live.when_published(self._confirm_and_go_on)

    async def _replace_log(self, history: History, *, is_lossless: bool) -> None:
        """Sets this controller's log aside, unmerged. The slow work is done off the loop."""
        if not self._may_log:
            return
        old, self.is_replacing = self._live.show, True
        try:
            await self._live.until_published()
            recovered = await asyncio.to_thread(recover, history)
            aside = await self._log.replace(history)
        finally:
            self.is_replacing = False
        self._replies.replace_answers(recovered.answered)
        self._live.adopt(recovered.show)
        self._access.open(recovered.show.id)
        self.log_replaced.emit()
        if is_lossless or not old.steps or (old.ended and old.id != recovered.show.id):
            self._announcer.warn(f"The old log is now {aside}")
        else:
            what = "game" if old.id == recovered.show.id else "new show"
            self._alarms.add(
                f"This laptop now follows the other's {what}. Its own game ({scores_of(old)}, after "
                f"“{last_step_of(old)}”) is saved. To open that one, give: showctl run {shell_word(aside)}"
            )
