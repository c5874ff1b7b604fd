"""The connection to NATS that the relay's own processes have. It comes back by itself."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec import Struct
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error

from showctl.protocol.relay_wire import MAX_PAYLOAD_BYTES
from showctl.relay.settings import WORKERS_USER, RelaySettings

DIRECTORY_SUBJECT = "relay.directory"
RETRY_SECONDS = 0.2
PING_SECONDS = 2
MAX_UNANSWERED_PINGS = 3
MAX_WAITING_MESSAGES = 2000
MAX_WAITING_BYTES = 4 * MAX_PAYLOAD_BYTES
"""For each subscription. Beyond either, its messages are dropped."""
Listener = Callable[[Msg], Awaitable[None]]


class Directory(Struct, frozen=True):
    """What the first machine tells every worker, several times a second."""

    address: str
    codes: tuple[str, ...]
    """Those of the keys that are in force."""


class Bus:
    def __init__(self, settings: RelaySettings, password: str) -> None:
        self.trouble = ""
        """Why it last failed."""
        self._url, self._password = settings.nats_url("nats", settings.nats_port), password
        self._client = Client()
        self._listeners: dict[str, Listener] = {}
        self._unsent: deque[tuple[str, bytes]] = deque(maxlen=MAX_WAITING_MESSAGES)
        self._has_work = asyncio.Event()

    @property
    def is_connected(self) -> bool:
        return self._client.is_connected

    def publish(self, subject: str, payload: bytes) -> None:
        """Drops the message if there is no connection."""
        if self.is_connected:
            self._unsent.append((subject, payload))
            self._has_work.set()

    def listen(self, subject: str, listener: Listener) -> None:
        self._listeners[subject] = listener
        self._has_work.set()

    def stop_listening(self, subject: str) -> None:
        self._listeners.pop(subject, None)
        self._has_work.set()

    async def run(self) -> None:
        """Each connection is a new one, since the library's own reconnection gives up after some errors."""
        while not _is_cancelled():
            self._client = Client()
            try:
                await self._connect()
                await self._work()
            except (Error, OSError) as error:
                await self._note_trouble(error)
            finally:
                self._unsent.clear()
                with suppress(Error, OSError):
                    await asyncio.wait_for(self._client.close(), PING_SECONDS)
            await asyncio.sleep(RETRY_SECONDS)

    async def _connect(self) -> None:
        await self._client.connect(
            self._url,
            user=WORKERS_USER,
            password=self._password,
            allow_reconnect=False,
            max_reconnect_attempts=1,
            reconnect_time_wait=0,
            no_echo=True,
            ping_interval=PING_SECONDS,
            max_outstanding_pings=MAX_UNANSWERED_PINGS,
            flush_timeout=PING_SECONDS,
            error_cb=self._note_trouble,
        )

    async def _work(self) -> None:
        subscriptions: dict[tuple[str, Listener], Subscription] = {}
        while self.is_connected:
            self._has_work.clear()
            for each in subscriptions.keys() - self._listeners.items():
                await subscriptions.pop(each).unsubscribe()
            for subject, listener in self._listeners.items() - subscriptions.keys():
                subscriptions[subject, listener] = await self._client.subscribe(
                    subject, cb=listener, pending_msgs_limit=MAX_WAITING_MESSAGES, pending_bytes_limit=MAX_WAITING_BYTES
                )
            while self._unsent:
                await self._client.publish(*self._unsent.popleft())
            if _is_cancelled():
                return
            # The library gives no notice of a connection that closes while it has something to write.
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    await self._has_work.wait()

    async def _note_trouble(self, error: Exception) -> None:
        self.trouble = str(error) or "it does not answer"


def _is_cancelled() -> bool:
    """The library swallows a task's cancellation in several places."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())
