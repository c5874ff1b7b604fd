"""Measures a game's clips ahead, so that each is played equally loud."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from PySide6.QtCore import QObject, QTemporaryDir, Signal

from showctl.protocol.panels import Media

MIN_BOOST = 1.12
"""One decibel."""


@dataclass(frozen=True)
class Level:
    gain: float = 1.0
    louder_copy: str = ""
    """A player can only make a sound quieter, so a quiet clip's is played from this file."""


class Levels(QObject):
    measured = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._known: dict[Media, Level] = {}
        self._wanted: dict[Media, None] = {}
        self._folder, self._turn = QTemporaryDir(), threading.Lock()

    def of(self, media: Media) -> Level:
        """A clip that has not been measured yet is played as it is."""
        return self._known.get(media, Level())

    def measure(self, clips: Iterable[Media]) -> None:
        before, self._wanted = self._wanted, dict.fromkeys(clips)
        if new := [each for each in self._wanted if each not in before and each not in self._known]:
            threading.Thread(target=self._measure, args=(new,), name="levels", daemon=True).start()

    def _measure(self, clips: list[Media]) -> None:
        from graphics.sound.files import UnreadableSound  # NumPy is slow to import.
        from graphics.sound.loudness import gain_of, levelled, write_wave

        with self._turn:
            for media in clips:
                # A player reports a file that cannot be read. RuntimeError is an output that has closed.
                with suppress(UnreadableSound, OSError, RuntimeError):
                    if (gain := gain_of(media)) > MIN_BOOST:
                        write_wave(copy := Path(self._folder.filePath(f"{token_hex(8)}.wav")), levelled(media))
                        self._known[media] = Level(louder_copy=str(copy))
                    else:
                        self._known[media] = Level(min(gain, 1.0))
                    self.measured.emit()
