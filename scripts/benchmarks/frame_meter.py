"""Runs a window's event loop, and measures all that its thread does from each frame to the next."""

from collections.abc import Callable
from time import perf_counter, sleep, thread_time
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication
from PySide6.QtQuick import QQuickWindow

from graphics.canvas import delete_what_waits

FRAME_SECONDS, NAP_SECONDS = 1 / 60, 0.001


class Frame(NamedTuple):
    """Times are in milliseconds, since the frame before."""

    name: str
    cpu: float
    """The main thread's own."""
    wall: float
    """All but the naps that it asked for, so a wait for another thread or process counts."""
    gap: float
    """Naps too."""


class FrameMeter:
    """It asks for 60 frames a second even of a still picture, so that no work falls outside a frame."""

    def __init__(self, window: QQuickWindow) -> None:
        self.name = ""
        """Given to the frames that follow."""
        self.frames: list[Frame] = []
        self._window = window
        self._wall, self._cpu, self._napped = perf_counter(), thread_time(), 0.0
        window.frameSwapped.connect(self._note_frame)

    def run_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            began = perf_counter()
            if began - self._wall >= FRAME_SECONDS:
                self._window.update()
            QCoreApplication.processEvents()
            delete_what_waits()
            if perf_counter() - began < NAP_SECONDS / 4:
                sleep(NAP_SECONDS)
                self._napped += NAP_SECONDS

    def run_for(self, seconds: float) -> None:
        end = perf_counter() + seconds
        self.run_until(lambda: perf_counter() >= end)

    def run_to_next_frame(self) -> None:
        count = len(self.frames)
        self.run_until(lambda: len(self.frames) > count)

    def _note_frame(self) -> None:
        wall, cpu = perf_counter(), thread_time()
        gap = wall - self._wall
        self.frames.append(Frame(self.name, 1000 * (cpu - self._cpu), 1000 * (gap - self._napped), 1000 * gap))
        self._wall, self._cpu, self._napped = wall, cpu, 0.0
