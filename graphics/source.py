"""A show's messages as Qt signals, for any of our windows."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from showctl.client.connection import ControllerConnection
from showctl.client.fetcher import Fetcher
from showctl.client.keys import find_credentials
from showctl.client.window_files import WindowFiles
from showctl.protocol.base import Message
from showctl.protocol.media import Chunk
from showctl.protocol.messages import Heartbeat, Hello, Reply, Status, Viewed
from showctl.protocol.status import Section
from showctl.protocol.views import View

ARRIVALS_MS = 50
"""Files that arrive within this time are shown together."""


class ShowSource(QObject):
    """A read-only source that shows what it is handed, for a window with no controller."""

    viewed = Signal(object)
    status_changed = Signal(object)
    received = Signal(object)
    """Every message, those above included."""
    live_changed = Signal(bool)
    stopped_changed = Signal()
    """The connection or a heartbeat has changed `stopped_at`. A new view may too, without this."""
    answered = Signal(tuple, object)
    """A command's words and its `Reply`."""

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.sections: tuple[Section, ...] = ()
        self.live = True
        self.time = 0.0

    def show_time(self) -> float:
        return self.time

    @property
    def stopped_at(self) -> float | None:
        """The show time from which the view is not known to be running. None while it is."""
        return None

    def drawn_view(self) -> View | None:
        """The view to draw, which never has open buzzers or a running timer unless the show is known to run."""
        return self.view if self.view is None or self.stopped_at is None else self.view.stopped(self.stopped_at)

    def drawn_time(self) -> float:
        """The show time to draw clocks by."""
        return self.show_time() if self.stopped_at is None else self.stopped_at

    def take(self, message: Message) -> None:
        if isinstance(message, Viewed):
            self.view = message.view
            self.viewed.emit(message.view)
        elif isinstance(message, Status):
            self.sections = message.sections
            self.status_changed.emit(message.sections)
        self.received.emit(message)

    def submit(self, words: Sequence[str], token: str = "") -> None:
        self.answered.emit(tuple(words), Reply("", "A replay cannot be changed."))

    def press(self, device: str, buttons: Sequence[str], stamp: float, uncertainty_ms: float = 0) -> None:
        pass

    def post(self, message: Message) -> None:
        pass

    def close(self) -> None:
        pass


class LiveShowSource(ShowSource):
    """Follows a running show. In its messages a file's path is one on this machine, or empty until it is fetched."""

    _message_arrived = Signal(object)
    _file_arrived = Signal()
    _connection_changed = Signal(bool)
    _replied = Signal(tuple, object)

    def __init__(self, role: str, port: int, host: str | None = None, name: str = "") -> None:
        super().__init__()
        self.live = False
        self._beat: Heartbeat | None = None
        self._heard_at = 0.0
        """The show time of the last heartbeat before the connection was lost."""
        queued = Qt.ConnectionType.QueuedConnection
        self._message_arrived.connect(self._take_with_local_files, queued)
        self._connection_changed.connect(self._set_live, queued)
        self._replied.connect(self.answered, queued)
        self._arrivals = QTimer(self, singleShot=True, interval=ARRIVALS_MS)
        self._file_arrived.connect(self._note_arrival, queued)
        self._fetcher = Fetcher(self.post, self._file_arrived.emit, same_machine=host is None)
        self._files = WindowFiles(role, self._fetcher)
        self._arrivals.timeout.connect(lambda: self._files.refresh(self.take))
        self._connection = ControllerConnection(
            Hello(role, name), lambda: find_credentials(role, port, host), self._receive, self._connection_changed.emit
        )

    def show_time(self) -> float:
        return self._connection.show_time()

    @property
    def stopped_at(self) -> float | None:
        if self.view is None:
            return None
        if self._beat and self._beat.stopped_at is not None and self.view.time <= self._beat.stopped_at:
            return self._beat.stopped_at
        return None if self.live else max(self._heard_at, self.view.time)

    def submit(self, words: Sequence[str], token: str = "") -> None:
        self._connection.submit(words, token).add_done_callback(
            lambda done: self._replied.emit(
                tuple(words), Reply("", str(error)) if (error := done.exception()) else done.result()
            )
        )

    def press(self, device: str, buttons: Sequence[str], stamp: float, uncertainty_ms: float = 0) -> None:
        self._connection.press(device, buttons, stamp, uncertainty_ms)

    def post(self, message: Message) -> None:
        self._connection.post(message)

    def close(self) -> None:
        self._fetcher.close()
        self._connection.close()

    def _receive(self, message: Message) -> None:
        """Sorts messages on the connection's thread, so that a transfer never passes through the one that draws."""
        self._fetcher.receive(message)
        if not isinstance(message, Chunk):
            self._message_arrived.emit(message)

    def _take_with_local_files(self, message: Message) -> None:
        if isinstance(message, Heartbeat):
            before, self._beat = self.stopped_at, message
            if self.stopped_at != before:
                self.stopped_changed.emit()
        self.take(self._files.take(message))

    def _note_arrival(self) -> None:
        if not self._arrivals.isActive():
            self._arrivals.start()

    def _set_live(self, live: bool) -> None:
        if not live and self._beat:
            self._heard_at = self._beat.time if self._beat.stopped_at is None else self._beat.stopped_at
        self.live = live
        self.live_changed.emit(live)
        self.stopped_changed.emit()
