"""A display's end of its music player: starts it, tells it what to play, and starts it again if it dies."""

import logging
import sys
from time import perf_counter

import msgspec
from PySide6.QtCore import QCoreApplication, QObject, QProcess, QTimer, Signal

from graphics.sound.music import wanted_for
from graphics.sound.player_messages import Duck, Follow, Order, Report, Settings
from graphics.source import ShowSource
from showctl.protocol.base import Message
from showctl.protocol.messages import Heartbeat, Viewed

RESTART_MS = 1000
STOPPED = Report(faults=("The music has stopped, and is being started again.",))


class MusicProcess(QObject):
    reported = Signal()

    def __init__(self, source: ShowSource, parent: QObject) -> None:
        super().__init__(parent)
        self.report = Report()
        self._source = source
        self._settings: Settings | None = None
        self._process = QProcess(self)
        self._process.readyReadStandardError.connect(self._log_errors)
        self._process.started.connect(self._brief)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.stateChanged.connect(self._note_state)
        self._restart = QTimer(self, singleShot=True, interval=RESTART_MS)
        self._restart.timeout.connect(self._start)
        source.received.connect(self._receive)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._close)

    def set(self, settings: Settings | None) -> None:
        """None ends the player."""
        if settings != self._settings:
            self._settings = settings
            if settings is None:
                self.report = Report()
                self._process.kill()
            self._start()
            self._brief()

    def duck(self, seconds: float) -> None:
        self._send(Duck(seconds))

    def _start(self) -> None:
        if self._settings and self._process.state() == QProcess.ProcessState.NotRunning:
            self._process.start(sys.executable, ["-P", "-m", "graphics.sound.player"])

    def _close(self) -> None:
        self.set(None)
        self._process.waitForFinished(RESTART_MS)

    def _note_state(self, state: QProcess.ProcessState) -> None:
        if state == QProcess.ProcessState.NotRunning and self._settings:
            logging.getLogger(__name__).warning("The music player has ended.")
            self.report = STOPPED
            self.reported.emit()
            self._restart.start()

    def _brief(self) -> None:
        if self._settings:
            self._send(self._settings)
            self._follow()

    def _receive(self, message: Message) -> None:
        if isinstance(message, Viewed | Heartbeat):
            self._follow()

    def _follow(self) -> None:
        if self._settings and self._source.live and (view := self._source.view):
            offset = self._source.show_time() - perf_counter()
            self._send(Follow(wanted_for(view, self._settings.playlists), offset))

    def _send(self, order: Order) -> None:
        if self._process.state() == QProcess.ProcessState.Running:
            self._process.write(msgspec.json.encode(order) + b"\n")

    def _log_errors(self) -> None:
        text = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
        logging.getLogger(__name__).info("The music player says: %s", text.strip())

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data())
            # An audio library may print there too.
            if line.startswith(b'{"track"'):
                self.report = msgspec.json.decode(line, type=Report)
                self.reported.emit()
