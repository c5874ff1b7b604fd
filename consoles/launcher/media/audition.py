"""Plays a sound in the launcher, as it will be heard in the show."""

from collections.abc import Callable, Iterable
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from PySide6.QtCore import QTemporaryDir, QUrl, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton

from consoles.launcher.tasks import Tasks
from graphics.media.multimedia import multimedia_fault
from showctl.errors import Unusable

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QMediaPlayer

    from graphics.sound.synth import Samples


class PlayButton(QPushButton):
    progressed = Signal(object)
    """The seconds that have been played, or None once it has stopped."""

    def __init__(self, tasks: Tasks, sound: Callable[[], Iterable["Samples"]]) -> None:
        """`sound` is called on another thread."""
        super().__init__("Play")
        self._tasks, self._sound, self._folder = tasks, sound, QTemporaryDir()
        self._player: QMediaPlayer | None = None
        self.clicked.connect(lambda: self.stop() if self.text() == "Stop" else self._tasks.attempt(self._prepare))

    def stop(self) -> None:
        self.setText("Play")
        if self._player:
            self._player.stop()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _prepare(self) -> None:
        if fault := multimedia_fault():
            raise Unusable(fault)
        from PySide6.QtMultimedia import QMediaDevices

        if not QMediaDevices.audioOutputs():
            raise Unusable("This computer has no audio device. Plug in speakers or headphones.")
        path = Path(self._folder.filePath(f"{token_hex(8)}.wav"))

        def write() -> bool:
            from graphics.sound.files import UnreadableSound  # NumPy is slow to import.
            from graphics.sound.loudness import write_wave

            try:
                write_wave(path, self._sound())
            except UnreadableSound:
                return False
            return True

        self.setText("Stop")
        self._tasks.lane("sound").in_background(write, lambda written: self._play(path, written), owner=self)

    def _play(self, path: Path, written: bool) -> None:
        from PySide6.QtMultimedia import QAudioOutput, QMediaPlayer

        if not written:
            self.stop()
            raise Unusable("That sound cannot be read. Use another file.")
        if self._player is None:
            self._player = QMediaPlayer(self)
            self._player.setAudioOutput(QAudioOutput(self))
            self._player.positionChanged.connect(lambda at: self.progressed.emit(at / 1000 if at else None))
            self._player.playingChanged.connect(lambda playing: self.setText("Stop" if playing else "Play"))
        if self.text() == "Stop":
            self._player.setSource(QUrl.fromLocalFile(path))
            self._player.play()
