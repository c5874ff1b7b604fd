"""A show's messages as Qt signals, for any of our windows."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from showctl.client.connection import ControllerConnection
from showctl.client.fetcher import Fetcher
from showctl.client.keys import find_credentials
from showctl.client.window_files import WindowFiles
from showctl.protocol.base import Message
from showctl.protocol.media import Chunk
from showctl.protocol.messages import Hello, Reply, Status, Viewed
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

    def press(self, device: str, buttons: Sequence[str], stamp: float) -> None:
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

    def submit(self, words: Sequence[str], token: str = "") -> None:
        self._connection.submit(words, token).add_done_callback(
            lambda done: self._replied.emit(
                tuple(words), Reply("", str(error)) if (error := done.exception()) else done.result()
            )
        )

    def press(self, device: str, buttons: Sequence[str], stamp: float) -> None:
        self._connection.press(device, buttons, stamp)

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
        self.take(self._files.take(message))

    def _note_arrival(self) -> None:
        if not self._arrivals.isActive():
            self._arrivals.start()

    def _set_live(self, live: bool) -> None:
        self.live = live
        self.live_changed.emit(live)
