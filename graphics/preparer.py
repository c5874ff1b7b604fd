"""Builds scenes off air in short steps, and has their art painted on another thread."""

from collections.abc import Sequence
from concurrent.futures import Future
from threading import Event
from typing import Literal

import msgspec
from PySide6.QtCore import Q_ARG, Q_RETURN_ARG, QMetaObject, QObject
from PySide6.QtGui import QImage
from PySide6.QtQml import QQmlEngine, QQmlIncubationController

from graphics.art.provider import ArtProvider, Job
from graphics.art.thread import art_thread, paint_with_pauses
from graphics.layout.layers import Layer

STEP_MS = 4

Scene = tuple[int, Layer]
"""A style's version, and a layer."""
Progress = Literal["working", "painting", "ready"]


class Preparer:
    """The Python half of scenes/OffAir.qml."""

    def __init__(self, engine: QQmlEngine, root: QObject, provider: ArtProvider) -> None:
        self._root, self._provider = root, provider
        self._incubation = QQmlIncubationController()
        engine.setIncubationController(self._incubation)
        root.setProperty("prepares", True)
        self._painting: Future[dict[Job, QImage]] | None = None
        self._interrupted = Event()
        self._loadable: set[str] = set()

    def work_on(self, scenes: Sequence[Scene]) -> None:
        """Turns to these scenes. What has been done for others is kept."""
        self._interrupted.set()
        self._loadable = set()
        self._call("workOn", scenes)

    def discard(self) -> None:
        """Destroys every scene that has not aired. Its art stays in the store."""
        self.work_on([])
        self._call("discard")

    def step(self, *, with_hidden: bool) -> Progress:
        """Does a few milliseconds' work. `with_hidden` includes the covered art of scenes that are on air."""
        if self._painting and self._painting.done():
            painting, self._painting = self._painting, None
            self._provider.keep(painting.result())
        if self._call("resumeBuilding"):
            self._incubation.incubateFor(STEP_MS)
            self._call("pauseBuilding")
            return "working"
        if self._painting:
            return "painting"
        if not (waiting := self._waiting(with_hidden)):
            return "ready"
        # What has been painted once is loaded even if the store has let it go, so that this always ends.
        jobs = [job for address in waiting - self._loadable if (job := self._provider.job_for(address))]
        self._loadable = waiting
        if jobs:
            self._interrupted = Event()
            self._painting = art_thread().submit(paint_with_pauses, jobs, self._interrupted)
            return "painting"
        self._call("load", list(waiting), STEP_MS)
        return "working" if self._waiting(with_hidden) else "ready"

    def _waiting(self, with_hidden: bool) -> set[str]:
        return msgspec.convert(self._call("waitingAddresses", with_hidden), set[str])

    def _call(self, function: str, *arguments: object) -> object:
        call = Q_ARG(str, msgspec.json.encode([function, arguments]).decode())
        return msgspec.json.decode(str(QMetaObject.invokeMethod(self._root, "offAir", Q_RETURN_ARG(str), call)))
