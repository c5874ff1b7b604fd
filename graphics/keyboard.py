"""Keyboard buzzers, in whichever of our windows has the focus."""

import sys
from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from graphics.source import ShowSource
from showctl.protocol.base import Message
from showctl.protocol.buzzers import KEYBOARD, BuzzerKeys

CHORDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
MAX_QUEUE_SECONDS = 1.0
TICK_MS = 16 if sys.platform == "win32" else 1
"""How often the window system's clock moves on."""


class KeyboardBuzzers(QObject):
    """An event filter for a window or the application. It swallows the keys that it reports."""

    owners_changed = Signal()

    def __init__(self, source: ShowSource, typing: Callable[[], bool] = lambda: False) -> None:
        super().__init__(source)
        self.keys: dict[str, str] = {}
        """The rig's name for each key, by Qt's name in upper case."""
        self.owners: tuple[tuple[str, str], ...] = ()
        self._source, self._typing = source, typing
        self._waiting: dict[int, list[str]] = {}
        """Presses by the window system's time for them, in milliseconds."""
        self._captured = 0.0
        source.received.connect(self._receive)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        stamp = perf_counter()
        button = self.keys.get(QKeySequence(event.key()).toString().upper())
        if button is None or event.modifiers() & CHORDS or self._typing():
            return False
        # Accepting the override that comes first keeps the key from any shortcut.
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            if not self._waiting:
                self._captured = stamp
                QTimer.singleShot(0, self, self._report)
            self._waiting.setdefault(event.timestamp(), []).append(button)
        return True

    def _report(self) -> None:
        """Sends the presses, using the window system's times to tell which were tied and how far apart the rest were.

        Keys that went down together arrive in a fixed order, and those behind a slow frame arrive at once.
        """
        waiting, self._waiting = self._waiting, {}
        latest = max(waiting)
        uncertainty_ms = TICK_MS - 1 if sum(map(len, waiting.values())) > 1 else 0
        for time in sorted(waiting):
            # Only the part of the gap that is certain, or a press could be put before one that was really ahead of it.
            gap_ms = max(latest - time - (TICK_MS - 1), 1) if time < latest else 0
            stamp = self._captured - min(gap_ms / 1000, MAX_QUEUE_SECONDS)
            self._source.press(KEYBOARD, waiting[time], stamp, uncertainty_ms)

    def _receive(self, message: Message) -> None:
        if isinstance(message, BuzzerKeys):
            self.keys = {key.upper(): key for key in message.keys}
            self.owners = message.owners
            self.owners_changed.emit()
