"""The studio's showpieces: the sign that carries the title, a burst of light and a winner's laurels."""

from math import cos, degrees, pi, sin
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QConicalGradient, QLinearGradient, QPainter, QPainterPath

from graphics.art.brushes import (
    BLACK,
    WHITE,
    Mode,
    Tint,
    across,
    blank,
    darker,
    downward,
    faint,
    glow,
    halo,
    inset,
    lighter,
    painting,
    pen,
    rounded,
    saved,
)
from showctl.protocol.theme import Look

BULB_SPACING = 46


def polished(rect: QRectF, colour: Tint) -> QLinearGradient:
    return across(rect, *((step / 6, lighter(colour, 0.6) if step % 2 else darker(colour, 0.4)) for step in range(7)))


def bulb(painter: QPainter, place: QPointF, colour: Tint, size: float) -> None:
    glow(painter, place, 3 * size, 3 * size, faint(colour, 0.55))
    glow(painter, place, size, size, lighter(colour, 0.75))


def draw_sign(painter: QPainter, rect: QRectF, look: Look) -> None:
    radius = min(130, rect.height() * 0.2)
    outer, face = rounded(rect, radius), inset(rect, 46)
    halo(painter, outer.translated(0, 8), 34, faint(BLACK, 0.8))
    painter.fillPath(outer, downward(rect, (0, darker(look.accent, 0.72)), (1, darker(look.accent, 0.88))))
    glass = rounded(face, radius - 46)
    painter.fillPath(glass, downward(face, (0, darker(look.panel, 0.3)), (1, darker(look.backdrop, 0.2))))
    with saved(painter):
        painter.setClipPath(glass)
        _rays(painter, rect, look.glow, 0.5)
        glow(painter, face.center(), face.width() * 0.5, face.height() * 0.6, faint(look.panel, 0.9))
        halo(painter, glass, 30, faint(BLACK, 0.7))
    for outline, width in ((outer, 6), (glass, 5)):
        painter.strokePath(outline, pen(polished(rect, look.accent), width))
    string = rounded(inset(rect, 23), radius - 23)
    count = round(string.length() / BULB_SPACING)
    for number in range(count):
        bulb(painter, string.pointAtPercent(string.percentAtLength(string.length() * number / count)), look.accent, 15)


def draw_burst(painter: QPainter, rect: QRectF, look: Look) -> None:
    chance = Random(3)
    _rays(painter, rect, look.accent, 1)
    glow(painter, rect.center(), rect.width() * 0.44, rect.height() * 0.44, faint(darker(look.wrong, 0.72), 1))
    for _ in range(40):
        turn, reach = chance.uniform(0, 2 * pi), chance.uniform(0.38, 0.48)
        spark = rect.center() + QPointF(cos(turn) * rect.width(), sin(turn) * rect.height()) * reach
        size = chance.uniform(10, 32)
        for width, height in ((size, size / 8), (size / 8, size), (size / 2.5, size / 2.5)):
            glow(painter, spark, width, height, lighter(look.accent, 0.7))


def draw_laurels(painter: QPainter, rect: QRectF, look: Look) -> None:
    leaf = QPainterPath()
    leaf.quadTo(44, -32, 104, 0)
    leaf.quadTo(44, 32, 0, 0)
    gold = downward(
        QRectF(0, -16, 1, 32),
        (0, lighter(look.accent, 0.7)),
        (0.48, look.accent),
        (0.52, darker(look.accent, 0.24)),
        (1, darker(look.accent, 0.05)),
    )
    reach = rect.height() * 0.42
    for side in (-1, 1):
        for step in range(9, -1, -1):
            turn = 0.95 - step * 0.195
            place = QPointF(side * (rect.width() * 0.4 - reach * (1 - cos(turn))), reach * sin(turn) + 20)
            for spread in (0,) if step == 9 else (-34, 34):
                with saved(painter):
                    painter.translate(rect.center() + place)
                    painter.scale(side * reach / 330, reach / 330)
                    painter.rotate(degrees(turn) - 90 + spread)
                    halo(painter, leaf, 6, faint(BLACK, 0.5))
                    painter.fillPath(leaf, gold)


def _rays(painter: QPainter, rect: QRectF, colour: Tint, strength: float) -> None:
    rays, chance = QConicalGradient(rect.center(), 0), Random(2)
    for step in range(145):
        rays.setColorAt(step / 144, faint(colour, strength * (chance.uniform(0.6, 1) if step % 4 == 2 else 0.14)))
    light = blank(rect.width() / 2, rect.height() / 2)
    with painting(light, 0.5) as inner:
        inner.translate(-rect.topLeft())
        for _ in range(3):
            glow(inner, rect.center(), rect.width() * 0.56, rect.height() * 0.58, QColor(WHITE))
        inner.setCompositionMode(Mode.CompositionMode_SourceIn)
        inner.fillRect(rect, rays)
    painter.drawImage(rect, light)
