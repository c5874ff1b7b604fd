"""Gives the scenes the art that they ask for. Each request is JSON in an image's address."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from msgspec import structs
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtQuick import QQuickImageProvider

from graphics.art.painter import Painter
from graphics.art.requests import Backdrop, Photo, Request, decode_request
from graphics.art.store import ArtStore
from graphics.art.studio import Studio
from graphics.art.style import Style
from graphics.media.stills import Stills
from showctl.protocol.theme import Look


class Job(NamedTuple):
    """All that decides what an image looks like."""

    painter: Painter
    request: Request
    file_time: int = 0

    def paint(self) -> QImage:
        return self.painter.paint(self.request)


class ArtProvider(QQuickImageProvider):
    def __init__(self, stills: Stills) -> None:
        super().__init__(QQuickImageProvider.ImageType.Image)
        self.style: Style = Studio(Look())
        """The one on air."""
        self.painted_on_air: Callable[[Request], None] = lambda request: None
        """Is told of each image, other than a video's frame, that the main thread has to stop and paint."""
        self._stills = stills
        self._painters: list[Painter] = []
        self.store = ArtStore()

    def add_style(self, style: Style, scale: float) -> int:
        """Returns the version by which addresses name it."""
        self._painters.append(Painter(style, scale, self._stills))
        return len(self._painters)

    def restyle(self, version: int) -> None:
        self.style = self._painters[version - 1].style

    def requestImage(self, id: str, size: QSize, requestedSize: QSize) -> QImage:
        job = self._job(id)
        if self._is_moving(job):
            return job.paint()
        if (image := self.store.get(job)) is None:
            self.painted_on_air(job.request)
            self.store.put(job, image := job.paint())
        return image

    def job_for(self, address: str) -> Job | None:
        """What must be painted before this address can be loaded without a wait, if anything."""
        job = self._job(address.removeprefix("image://art/"))
        return None if self._is_moving(job) or self.store.get(job) is not None else job

    def keep(self, painted: dict[Job, QImage]) -> None:
        for job, image in painted.items():
            self.store.put(job, image)

    def _job(self, id: str) -> Job:
        version, _, encoded = id.partition("/")
        painter, request = self._painters[int(version) - 1], decode_request.decode(unquote(encoded))
        if isinstance(request, Backdrop) and painter.style.festive() is painter.style:
            request = structs.replace(request, festive=False)
        return Job(painter, request, _file_time(request.path) if isinstance(request, Photo) else 0)

    def _is_moving(self, job: Job) -> bool:
        return isinstance(job.request, Photo) and job.request.path in self._stills.frames


def _file_time(path: str) -> int:
    try:
        return Path(path).stat().st_mtime_ns
    except OSError:
        return 0
