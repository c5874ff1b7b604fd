"""Asks the controller before one of a show's windows closes. In mid-game, it asks the crew."""

from time import monotonic

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QWindow

from graphics.source import ShowSource
from showctl.client.pulse import Pulse
from showctl.protocol.base import Message
from showctl.protocol.parts import CLOSE_QUESTION_SECONDS, CloseAnswer, CloseWanted

REPEAT_SECONDS = 1.0
"""A second close that comes sooner after the one before is a double click, or a key that is held down."""


class CloseGuard(QObject):
    """Ends the process when any of its windows may close. It draws nothing in them, since they may be on air."""

    def __init__(self, source: ShowSource, pulse: Pulse) -> None:
        super().__init__(source)
        self._source, self._pulse = source, pulse
        self._window: QWindow | None = None
        """The last that somebody tried to close."""
        self._title = self._question = ""
        self._tried_at, self._repeat_closes = float("-inf"), False
        self._expiry = QTimer(self, singleShot=True, interval=CLOSE_QUESTION_SECONDS * 1000)
        self._expiry.timeout.connect(self._withdraw)
        source.received.connect(self._receive)

    def watch(self, window: QWindow) -> None:
        window.installEventFilter(self)
        application = QCoreApplication.instance()
        assert application
        # Python crashes if it is handed the events of a widget's window that is being destroyed.
        application.aboutToQuit.connect(lambda: window.removeEventFilter(self))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Close or not isinstance(watched, QWindow):
            return False
        before, self._tried_at = self._tried_at, monotonic()
        if not self._source.live or (self._repeat_closes and self._tried_at - before >= REPEAT_SECONDS):
            QCoreApplication.exit(0)
        else:
            self._withdraw()
            # Until the controller answers, so that no fault of its own can keep a window open for good.
            self._window, self._repeat_closes = watched, True
            self._expiry.start()
            full_screen = Qt.WindowState.WindowFullScreen in watched.windowStates()
            self._source.post(CloseWanted(self._pulse.report(), full_screen))
        event.ignore()
        return True

    def _receive(self, message: Message) -> None:
        if not isinstance(message, CloseAnswer) or self._window is None:
            return
        if message.verdict == "close":
            QCoreApplication.exit(0)
        elif message.verdict == "keep":
            self._withdraw()
        else:
            self._repeat_closes = message.repeat_closes
            self._expiry.start()
            how = "Close it again to confirm." if message.repeat_closes else "Answer on a console."
            if self._window.title() != self._question:
                self._title = self._window.title()
            self._question = f"{message.question} {how}"
            self._window.setTitle(self._question)

    def _withdraw(self) -> None:
        """Takes the question down. The window is remembered, since a later close may await its answer."""
        if self._window and self._window.title() == self._question:
            self._window.setTitle(self._title)
        self._repeat_closes = False
