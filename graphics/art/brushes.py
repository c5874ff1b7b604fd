"""Colour, light and texture."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from math import ceil
from pathlib import Path
from random import Random

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient
from PySide6.QtSvg import QSvgRenderer

Tint = QColor | str
Paint = QBrush | QColor | QLinearGradient
Mode = QPainter.CompositionMode
WHITE, BLACK = "#FFFFFF", "#000000"
ICONS = Path(__file__).parent / "icons"


def mix(first: Tint, second: Tint, share: float) -> QColor:
    one, other = QColor(first), QColor(second)
    return QColor.fromRgbF(
        one.redF() + (other.redF() - one.redF()) * share,
        one.greenF() + (other.greenF() - one.greenF()) * share,
        one.blueF() + (other.blueF() - one.blueF()) * share,
    )


def lighter(colour: Tint, share: float) -> QColor:
    return mix(colour, WHITE, share)


def darker(colour: Tint, share: float) -> QColor:
    return mix(colour, BLACK, share)


def is_light(colour: QColor) -> bool:
    """Whether black can be read on it better than white. The browser's portrait.js has the same."""
    red, green, blue = (part**2.2 for part in (colour.redF(), colour.greenF(), colour.blueF()))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18)


def faint(colour: Tint, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def gradient(start: QPointF, end: QPointF, *stops: tuple[float, Tint]) -> QLinearGradient:
    result = QLinearGradient(start, end)
    for place, colour in stops:
        result.setColorAt(place, QColor(colour))
    return result


def downward(rect: QRectF, *stops: tuple[float, Tint]) -> QLinearGradient:
    return gradient(rect.topLeft(), rect.bottomLeft(), *stops)


def across(rect: QRectF, *stops: tuple[float, Tint]) -> QLinearGradient:
    return gradient(rect.topLeft(), rect.topRight(), *stops)


def inset(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(by, by, -by, -by)


def rounded(rect: QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    radius = min(radius, rect.height() / 2, rect.width() / 2)
    path.addRoundedRect(rect, radius, radius)
    return path


def pen(paint: Paint, width: float) -> QPen:
    return QPen(QBrush(paint), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def blank(width: float, height: float) -> QImage:
    dot = QImage(1, 1, QImage.Format.Format_ARGB32_Premultiplied)
    dot.fill(0)
    # A copy is clear beyond its original. Unlike `fill`, it lets other threads run while the system finds the memory.
    return dot.copy(QRect(0, 0, max(1, ceil(width)), max(1, ceil(height))))


@contextmanager
def painting(image: QImage, scale: float = 1) -> Iterator[QPainter]:
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.scale(scale, scale)
        yield painter


@contextmanager
def saved(painter: QPainter, mode: Mode = Mode.CompositionMode_SourceOver) -> Iterator[None]:
    painter.save()
    painter.setCompositionMode(mode)
    yield
    painter.restore()


def resized(image: QImage, size: QSize) -> QImage:
    return image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)


def blurred(image: QImage, radius: float) -> QImage:
    """Blurs by shrinking and enlarging, which is enough for light and shade and far quicker than a true blur."""
    small = (image.size() / max(1.0, radius)).expandedTo(QSize(2, 2))
    return resized(resized(resized(image, small), small * 1.7), image.size())


def tinted(mask: QImage, paint: Paint) -> QImage:
    image = mask.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(Mode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QBrush(paint))
    return image


def glow(painter: QPainter, centre: QPointF, width: float, height: float, colour: QColor) -> None:
    """An oval pool of light, `width` and `height` from its centre to its edge."""
    painter.save()
    painter.translate(centre)
    painter.scale(width, height)
    painter.fillRect(QRectF(-1, -1, 2, 2), _light(colour.rgb(), colour.alphaF()))
    painter.restore()


@lru_cache(maxsize=32)
def _light(rgb: int, opacity: float) -> QRadialGradient:
    """Hundreds of bulbs share one."""
    light = QRadialGradient(0, 0, 1)
    for step in range(9):
        light.setColorAt(step / 8, faint(QColor(rgb), opacity * (1 - (step / 8) ** 1.5) ** 3))
    return light


def halo(painter: QPainter, outline: QPainterPath, reach: float, colour: QColor) -> None:
    """Light or shade that fades away from an outline."""
    steps = max(1, min(13, round(reach / 2)))
    for step in range(1, steps + 1):
        painter.strokePath(outline, pen(faint(colour, colour.alphaF() / steps), 2 * reach * (step / steps) ** 1.6))


def vignette(painter: QPainter, rect: QRectF, depth: float) -> None:
    shade = QRadialGradient(0, 0, 1.45)
    for place, share in ((0.35, 0), (0.6, 0.2), (0.8, 0.58), (1, 1)):
        shade.setColorAt(place, faint(BLACK, depth * share))
    painter.save()
    painter.translate(rect.center())
    painter.scale(rect.width() / 2, rect.height() / 2)
    painter.fillRect(QRectF(-1, -1, 2, 2), shade)
    painter.restore()


@cache
def noise(side: int = 192) -> QImage:
    """Black specks, most of them faint."""
    specks = Random(side).randbytes(side * side).translate(bytes(level**3 // 255**2 for level in range(256)))
    image = QImage(specks, side, side, side, QImage.Format.Format_Alpha8)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def grain(painter: QPainter, rect: QRectF, strength: float, mode: Mode = Mode.CompositionMode_SourceAtop) -> None:
    """Adds fine texture to paper and chalk, and hides the bands in a dark gradient."""
    with saved(painter, mode):
        area = painter.transform().mapRect(rect)
        painter.resetTransform()
        painter.setOpacity(strength)
        painter.fillRect(area, QBrush(noise()))


def draw_icon(painter: QPainter, name: str, rect: QRectF, colour: Tint) -> None:
    if not name:
        return
    drawing = (ICONS / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", QColor(colour).name())
    QSvgRenderer(drawing.encode()).render(painter, rect)
