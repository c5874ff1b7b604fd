"""People's pictures and the client's logo, made ready to draw: upright, trimmed, and with a ground that shows them."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QColorSpace, QImage, QPainter

from graphics.media.stills import read_picture
from showctl.protocol.theme import Theme

PORTRAIT_PIXELS = 512
LOGO_SIZE = QSize(1400, 700)
READING_SIZE = QSize(1600, 1600)
LOGO_SHARE = 0.86
"""How much of a portrait's width a team's logo takes."""
HEADROOM_SHARE = 0.2
"""How much of what is cut from a tall photo comes off its top, since faces are nearer the top."""
KEPT_FILES = 100
SMOOTH, KEEP_SHAPE = Qt.TransformationMode.SmoothTransformation, Qt.AspectRatioMode.KeepAspectRatio


@dataclass(frozen=True)
class Logo:
    image: QImage
    ground: QColor | None
    """The colour that it is best seen on. None for a picture that fills its own frame, such as a photo."""
    suits_dark: bool = False
    """It can stand on a dark surface with no ground of its own."""

    @property
    def aspect(self) -> float:
        return self.image.width() / self.image.height()


def logo_of(path: str) -> Logo | None:
    """None if the file cannot be read."""
    return _logo(path, version) if (version := _version(path)) else None


def logo_aspect(path: str) -> float | None:
    """Its width over its height. This is remembered however many sponsors' logos have been read since."""
    return _aspect(path, version) if (version := _version(path)) else None


def portrait_of(path: str) -> QImage | None:
    """A square with no transparency: a photo is cropped, and a logo is kept whole. None if it cannot be read."""
    return _portrait(path, version) if (version := _version(path)) else None


def read_ahead(theme: Theme) -> None:
    """Reads a theme's on another thread, so that none is read during a frame when its person first appears."""

    def read() -> None:
        logo_aspect(theme.logo)
        for person in theme.people:
            portrait_of(person.picture)

    if theme.logo or any(person.picture for person in theme.people):
        threading.Thread(target=read, name="emblems").start()


def _version(path: str) -> tuple[int, int] | None:
    try:
        status = Path(path).stat() if path else None
    except OSError:
        return None
    return status and (status.st_mtime_ns, status.st_size)


@lru_cache(4)
def _aspect(path: str, version: object) -> float | None:
    return logo.aspect if (logo := _logo(path, version)) else None


@lru_cache(4)
def _logo(path: str, version: object) -> Logo | None:
    return _read(path, LOGO_SIZE)


@lru_cache(KEPT_FILES)
def _portrait(path: str, version: object) -> QImage | None:
    if (found := _read(path, READING_SIZE)) is None:
        return None
    image, square = found.image, QSize(PORTRAIT_PIXELS, PORTRAIT_PIXELS)
    portrait = QImage(square, QImage.Format.Format_RGB32)
    portrait.fill(found.ground or QColor("white"))
    if found.ground is None:
        side = min(image.width(), image.height())
        crop = QRect((image.width() - side) // 2, round((image.height() - side) * HEADROOM_SHARE), side, side)
        image = image.copy(crop).scaled(square, KEEP_SHAPE, SMOOTH)
    else:
        image = image.scaled(square * LOGO_SHARE, KEEP_SHAPE, SMOOTH)
    place = QRectF(0, 0, image.width(), image.height())
    place.moveCenter(QRectF(place.topLeft(), QSizeF(square)).center())
    with QPainter(portrait) as painter:
        painter.drawImage(place.topLeft().toPoint(), image)
    return portrait.convertToFormat(QImage.Format.Format_RGB888)


def _read(path: str, room: QSize) -> Logo | None:
    from graphics.media import logo_pixels  # It imports NumPy, which a show without pictures may not need.

    if (image := read_picture(path, READING_SIZE)).isNull():
        return None
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    image.setDevicePixelRatio(1)
    margin = logo_pixels.margin_colour(image)
    if margin is not None:
        image = image.copy(logo_pixels.marked_area(image, margin))
    if image.width() > room.width() or image.height() > room.height():
        image = image.scaled(image.size().scaled(room, KEEP_SHAPE).expandedTo(QSize(1, 1)), mode=SMOOTH)
    if margin is None or margin.alpha():
        return Logo(image, margin)
    suits_dark = logo_pixels.suits_dark(image)
    return Logo(image, QColor(logo_pixels.DARK if suits_dark else "white"), suits_dark)
