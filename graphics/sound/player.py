"""The program that plays a display's music. It is a process of its own, so that drawing can never leave a gap."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from time import perf_counter

import msgspec
import numpy as np
import psutil
from PySide6.QtCore import QCoreApplication, QIODevice, Qt, QTimer
from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices

from graphics.media.multimedia import multimedia_fault
from graphics.sound.files import UnreadableSound
from graphics.sound.mixer import LEVEL_SECONDS, Fader, Mixer
from graphics.sound.player_messages import Duck, Follow, Order, Report, Settings
from graphics.sound.playlist import Piece
from graphics.sound.synth import RATE
from graphics.sound.tracks import has_sound, is_there, measures_of
from showctl.client.lifeline import detach_standard_input
from showctl.protocol.music import Playlist

FRAME_BYTES = 4
BUFFER_SECONDS = 0.16
"""A longer one would make the ducking late."""
SERVER_BUFFER_MS = 100
"""Longer than the one that it inherits from its display, since nothing waits for music to start."""
FILL_MS = 20
PIECES_AHEAD = 25
"""Five seconds, for a slow disk."""
ABANDONED_SECONDS = 8
"""After this long without word of the show the music fades, since another display may have been given the sound."""
REOPEN_SECONDS = 2
NICENESS = -5
"""Where the system allows it."""


def read_ahead(pieces: Iterator[Piece]) -> Iterator[Piece | None]:
    """Decodes on another thread, which ends when this is dropped."""
    ready, is_dropped = Queue[Piece](PIECES_AHEAD), threading.Event()

    def decode() -> None:
        for piece in pieces:
            while not is_dropped.is_set():
                with suppress(Full):
                    ready.put(piece, timeout=1)
                    break
            else:
                return

    threading.Thread(target=decode, name="playlist", daemon=True).start()
    try:
        while True:
            try:
                yield ready.get_nowait()
            except Empty:
                yield None
    finally:
        is_dropped.set()


def measure_ahead(playlists: tuple[Playlist, ...]) -> None:
    """Measures the first track of every playlist, and then the rest, so that none starts late."""
    firsts = [each.tracks[0] for each in playlists if each.tracks]
    for track in filter(is_there, (*firsts, *(track for each in playlists for track in each.tracks))):
        with suppress(UnreadableSound):
            measures_of(track)


class Player:
    def __init__(self) -> None:
        self.orders = SimpleQueue[Order]()
        self._mixer, self._volume = Mixer(read_ahead), Fader(0)
        self._settings = Settings("", 0, ())
        self._sink: QAudioSink | None = None
        self._stream: QIODevice | None = None
        self._clock_offset = self._heard_at = self._written_at = 0.0
        self._reported: Report | None = None

    def fill(self) -> None:
        while not self.orders.empty():
            self._obey(self.orders.get())
        now = perf_counter()
        if now - self._heard_at > ABANDONED_SECONDS:
            self._mixer.follow(None)
        if self._settings.device and now - self._written_at > REOPEN_SECONDS:
            self._open()
        if self._sink and self._stream and (frames := self._sink.bytesFree() // FRAME_BYTES) > 0:
            waiting = max(0, BUFFER_SECONDS - frames / RATE)
            sound = self._mixer.take(frames, now + waiting + self._clock_offset) * self._volume.take(frames)
            self._stream.write((sound * 32767).astype(np.int16).tobytes())
            self._written_at = now
        self._report()

    def _obey(self, order: Order) -> None:
        if isinstance(order, Duck):
            # The sting is already sounding, over what is in the buffer.
            self._mixer.duck(order.seconds - BUFFER_SECONDS)
        elif isinstance(order, Follow):
            self._clock_offset, self._heard_at = order.clock_offset, perf_counter()
            self._mixer.follow(order.wanted)
        else:
            before, self._settings = self._settings, order
            self._volume.move(order.volume, LEVEL_SECONDS / 5)
            self._mixer.load(order.playlists)
            if order.playlists != before.playlists:
                threading.Thread(target=measure_ahead, args=(order.playlists,), name="tracks", daemon=True).start()
            if order.device != before.device:
                self._open()

    def _open(self) -> None:
        """Opens the chosen device, or the same one again if it has stopped taking sound."""
        if self._sink:
            self._sink.reset()
        self._sink = self._stream = None
        self._written_at = perf_counter()
        for device in QMediaDevices.audioOutputs():
            if bytes(device.id().data()).hex() == self._settings.device:
                form = QAudioFormat()
                form.setSampleRate(RATE)
                form.setChannelCount(2)
                form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
                self._sink = QAudioSink(device, form)
                self._sink.setBufferSize(round(BUFFER_SECONDS * RATE) * FRAME_BYTES)
                self._stream = self._sink.start()

    def _report(self) -> None:
        names = sorted(track.file.name for track in self._mixer.unplayable.copy())
        faults = [f"The music {name} cannot be played, or is silent, so it is skipped." for name in names]
        if self._settings.device and self._stream is None:
            faults.append("The audio device cannot be opened for music.")
        if (report := Report(self._mixer.track, tuple(faults))) != self._reported:
            self._reported = report
            os.write(1, msgspec.json.encode(report) + b"\n")


def take_orders(player: Player, descriptor: int) -> None:
    """Ends the process when the display has gone, however it went."""
    try:
        with os.fdopen(descriptor, "rb") as lines:
            for line in lines:
                order: Order = msgspec.json.decode(line, type=Order)
                if isinstance(order, Follow) and order.wanted and order.wanted.clip:
                    # The answer is kept, so the mixer need not wait for the disk.
                    has_sound(order.wanted.clip)
                player.orders.put(order)
    finally:
        os._exit(0)


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ["PULSE_LATENCY_MSEC"] = str(SERVER_BUFFER_MS)
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "ABOVE_NORMAL_PRIORITY_CLASS", NICENESS))
    multimedia_fault()
    application = QCoreApplication(["showctl"])
    player = Player()
    threading.Thread(target=take_orders, args=(player, detach_standard_input()), name="orders", daemon=True).start()
    filling = QTimer(interval=FILL_MS, timerType=Qt.TimerType.PreciseTimer)
    filling.timeout.connect(player.fill)
    filling.start()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
