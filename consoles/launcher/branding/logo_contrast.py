"""Whether a logo can be seen against a theme."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from graphics.media.stills import read_picture
from showctl.protocol.theme import Look

SIZE = QSize(170, 156)
"""About the room that it has beside the scores."""
MARGIN = 2
"""Pixels are compared with those this far away, since a smoothed edge is that wide."""
MIN_CONTRAST = 2
MIN_SHARE_SEEN = 0.6


def logo_warning(path: str, looks: Iterable[Look]) -> str:
    """Empty unless the logo loses much of its detail on a backdrop or a panel.

    It counts edges, so that light words on a dark badge pass, and dark words beside a bright mark do not.
    """
    if not path or (logo := read_picture(path, SIZE)).isNull():
        return ""
    on_white, on_black = _edges(logo, QColor("white")), _edges(logo, QColor("black"))
    grounds = (ground for look in looks for ground in (_backdrop(look), QColor(look.panel)))
    if all(_edges(logo, ground) >= MIN_SHARE_SEEN * max(on_white, on_black) for ground in grounds):
        return ""
    if on_white >= MIN_SHARE_SEEN * on_black:
        return "This logo is too dark to be seen well on this theme. Use a light version, or one on a white background."
    return "This logo is too light to be seen well on this background. Use a version with a dark outline."


def _backdrop(look: Look) -> QColor:
    """The average colour of the bottom right corner, where the logo stands."""
    if not look.background or (picture := read_picture(look.background, SIZE)).isNull():
        return QColor(look.backdrop)
    flat = _on(picture, QColor(look.backdrop), margin=0)
    return flat.scaled(5, 5, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(4, 4)


def _on(picture: QImage, ground: QColor, margin: int) -> QImage:
    image = QImage(picture.size() + QSize(2 * margin, 2 * margin), QImage.Format.Format_RGBX8888)
    image.fill(ground)
    with QPainter(image) as painter:
        painter.drawImage(margin, margin, picture)
    return image


def _edges(logo: QImage, ground: QColor) -> int:
    """How many pixels contrast with a neighbour, by WCAG's ratio."""
    light = _luminance(_on(logo, ground, MARGIN)) + 0.05
    ratios = (light[MARGIN:] / light[:-MARGIN], light[:, MARGIN:] / light[:, :-MARGIN])
    return sum(int(np.count_nonzero(np.maximum(ratio, 1 / ratio) >= MIN_CONTRAST)) for ratio in ratios)


def _luminance(image: QImage) -> NDArray[np.float64]:
    parts = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)[..., :3] / 255
    return np.where(parts < 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)
