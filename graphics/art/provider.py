"""Paints what the scenes ask for. Each request is JSON in an image's address."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import msgspec
from msgspec import Struct, structs
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtQuick import QQuickImageProvider

from graphics.art.brushes import blank, draw_icon, painting
from graphics.art.classroom import Classroom
from graphics.art.emblems import draw_logo, draw_portrait, draw_stripe
from graphics.art.flat import Flat
from graphics.art.lettering import Words, letter, set_words
from graphics.art.props import draw_badge, draw_die, draw_handwriting
from graphics.art.store import ArtStore
from graphics.art.studio import Studio
from graphics.art.style import PlateKind, Style
from graphics.media.stills import Stills
from showctl.protocol.theme import Look


class Piece(Struct, frozen=True):
    width: float
    height: float
    bleed: float
    """Room on every side for a shadow."""


class Backdrop(Piece, frozen=True, tag="backdrop"):
    festive: bool


class Plate(Piece, frozen=True, tag="plate"):
    kind: PlateKind
    colour: str
    variant: int


class Icon(Piece, frozen=True, tag="icon"):
    name: str
    colour: str
    disc: str


class Die(Piece, frozen=True, tag="die"):
    pips: int
    colour: str


class Handwriting(Piece, frozen=True, tag="handwriting"):
    strokes: str


class Photo(Piece, frozen=True, tag="photo"):
    path: str


class Portrait(Piece, frozen=True, tag="portrait"):
    colour: str
    path: str
    initials: str


class Logo(Piece, frozen=True, tag="logo"):
    path: str
    align: float
    on_dark: bool


Request = Words | Backdrop | Plate | Icon | Die | Handwriting | Photo | Portrait | Logo
decode_request: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


def style_for(name: str, look: Look, key: QColor | None) -> Style:
    return (Flat if look.flat else Classroom if name == "classroom" else Studio)(look, key)


class Painter:
    """Paints in one style at one scale, on any thread."""

    def __init__(self, style: Style, scale: float, stills: Stills) -> None:
        self.style = style
        self.scale = scale
        """Pixels for each unit of the 1920×1080 frame."""
        self._stills = stills

    def paint(self, request: Request) -> QImage:
        if isinstance(request, Photo):
            return self._photo(request)
        return self._words(request) if isinstance(request, Words) else self._piece(request)

    def _words(self, words: Words) -> QImage:
        style = self.style
        setting = set_words(words, style.look, self.scale)
        margin = words.margin * self.scale
        colour = style.colour(words.colour)
        finish = style.finishes.get(words.emphasis, "plain") if colour.lightnessF() > 0.4 else "plain"
        return letter(setting, margin, words.align, colour, finish)

    def _photo(self, photo: Photo) -> QImage:
        size = QSize(round(photo.width * self.scale), round(photo.height * self.scale))
        if (image := self._stills.get(photo.path)).isNull():
            return blank(1, 1)
        return image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)

    def _piece(self, piece: Piece) -> QImage:
        style, rect = self.style, QRectF(0, 0, piece.width, piece.height)
        image = blank(*(round((side + 2 * piece.bleed) * self.scale) for side in (piece.width, piece.height)))
        with painting(image, self.scale) as painter:
            painter.translate(piece.bleed, piece.bleed)
            match piece:
                case Backdrop():
                    self._backdrop(painter, rect, style.festive() if piece.festive else style)
                case Plate():
                    style.plate(painter, piece.kind, rect, style.colour(piece.colour), piece.variant)
                    if piece.kind == "pod" and piece.colour.startswith("#"):
                        draw_stripe(painter, rect, QColor(style.unkeyed(piece.colour)))
                case Icon(disc=""):
                    draw_icon(painter, piece.name, rect, style.colour(piece.colour))
                case Icon():
                    draw_badge(painter, rect, style.colour(piece.disc), piece.name, style.colour(piece.colour))
                case Die():
                    draw_die(painter, rect, piece.pips, style.colour(piece.colour), style.colour("ink"))
                case Handwriting():
                    draw_handwriting(painter, rect, piece.strokes, style.colour("ink"))
                case Portrait():
                    colour = QColor(style.unkeyed(piece.colour))
                    draw_portrait(painter, rect, colour, piece.path, piece.initials, style.look)
                case Logo():
                    draw_logo(painter, rect, piece.path, piece.align, on_dark=piece.on_dark)
        return image.convertToFormat(QImage.Format.Format_RGB32) if isinstance(piece, Backdrop) else image

    def _backdrop(self, painter: QPainter, frame: QRectF, style: Style) -> None:
        path = style.look.background
        if not path or (picture := self._stills.get(path, whole_frame=True)).isNull():
            style.backdrop(painter)
            return
        cover = QRectF(
            frame.topLeft(),
            picture.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding),
        )
        cover.moveCenter(frame.center())
        painter.fillRect(frame, style.colour("backdrop"))
        painter.drawImage(cover, picture)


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
