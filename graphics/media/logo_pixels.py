"""What a picture's pixels tell: whether it is a logo, where its margins end, and which ground shows it best."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

DARK = "#10162B"
JUDGED_SIZE = QSize(240, 160)
"""About the room that a logo has beside the scores."""
EDGE_WIDTH = 2
"""Pixels are compared with those this far away, since a smoothed edge is that wide."""
MIN_CONTRAST = 2.5
MIN_SHARE_SEEN = 0.85
TOLERANCE = 20
"""Of 255. JPEG leaves a plain margin about this uneven."""
MIN_CLEAR_SHARE, MIN_PLAIN_SHARE = 0.01, 0.98


def margin_colour(image: QImage) -> QColor | None:
    """What surrounds a logo, which may be transparent. A photo has no such colour."""
    pixels = _pixels(image)
    if (pixels[::4, ::4, 3] < 128).mean() > MIN_CLEAR_SHARE:
        return QColor(Qt.GlobalColor.transparent)
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])[:, :3]
    usual = np.median(rim, axis=0)
    is_plain = (np.abs(rim - usual).max(axis=1) <= TOLERANCE).mean() >= MIN_PLAIN_SHARE
    return QColor(*map(int, usual)) if is_plain else None


def marked_area(image: QImage, margin: QColor) -> QRect:
    """All that is not margin, or the whole picture if it is blank."""
    pixels = _pixels(image)
    if margin.alpha():
        parts = enumerate((margin.red(), margin.green(), margin.blue()))
        marked = np.any([np.abs(pixels[..., at].astype(np.int16) - part) > TOLERANCE for at, part in parts], axis=0)
    else:
        marked = pixels[..., 3] > TOLERANCE
    columns, rows = np.flatnonzero(marked.any(axis=0)), np.flatnonzero(marked.any(axis=1))
    if not rows.size:
        return image.rect()
    return QRect(int(columns[0]), int(rows[0]), int(columns[-1] - columns[0]) + 1, int(rows[-1] - rows[0]) + 1)


def suits_dark(logo: QImage) -> bool:
    """Counts edges, so that light words on a dark badge pass, and dark words beside a bright mark do not."""
    size = logo.size().scaled(JUDGED_SIZE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    small = logo.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    return _edges(small, QColor(DARK)) >= MIN_SHARE_SEEN * _edges(small, QColor("white"))


def _edges(logo: QImage, ground: QColor) -> int:
    """How many pixels contrast with a neighbour, by WCAG's ratio."""
    image = QImage(logo.size() + QSize(2 * EDGE_WIDTH, 2 * EDGE_WIDTH), QImage.Format.Format_RGB32)
    image.fill(ground)
    with QPainter(image) as painter:
        painter.drawImage(EDGE_WIDTH, EDGE_WIDTH, logo)
    parts = _pixels(image)[..., :3] / 255
    light = np.where(parts < 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722) + 0.05
    ratios = (light[EDGE_WIDTH:] / light[:-EDGE_WIDTH], light[:, EDGE_WIDTH:] / light[:, :-EDGE_WIDTH])
    return sum(int(np.count_nonzero(np.maximum(ratio, 1 / ratio) >= MIN_CONTRAST)) for ratio in ratios)


def _pixels(image: QImage) -> NDArray[np.uint8]:
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).copy()
