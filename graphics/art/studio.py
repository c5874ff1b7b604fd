"""A television studio: glass, polished metal and stage light."""

from math import cos, pi, sin
from typing import ClassVar

from msgspec import structs
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPolygonF

from graphics.art.brushes import (
    BLACK,
    WHITE,
    Mode,
    Tint,
    across,
    blank,
    blurred,
    darker,
    downward,
    faint,
    glow,
    grain,
    halo,
    inset,
    lighter,
    mix,
    painting,
    pen,
    rounded,
    saved,
    vignette,
)
from graphics.art.marquee import bulb, draw_burst, draw_laurels, draw_sign, polished
from graphics.art.style import FRAME, PlateKind, Style

HORIZON = 830
HUB = QPointF(960, 580)
ARCHES = ((700, 0.85), (800, 0.69), (925, 0.53), (1075, 0.37))
"""Each one's radius and brightness."""
ADD, ONTO = Mode.CompositionMode_Plus, Mode.CompositionMode_SourceAtop


class Studio(Style):
    finishes: ClassVar = {"raised": "shadow", "hero": "relief"}

    def backdrop(self, painter: QPainter) -> None:
        look = self.look
        mirror = self._haze()
        painter.drawImage(FRAME, mirror)
        self._fittings(painter)
        with painting(mirror, 0.25) as small:
            self._fittings(small)
        floor = QRectF(0, HORIZON, 1920, 1080 - HORIZON)
        with saved(painter):
            painter.setClipRect(floor)
            painter.translate(0, HORIZON * 1.6)
            painter.scale(1, -0.6)
            painter.drawImage(FRAME, blurred(mirror, 4))
        painter.fillRect(floor, downward(floor, (0, faint(look.backdrop, 0.35)), (1, faint(look.backdrop, 0.92))))
        with saved(painter, ADD):
            painter.setClipRect(floor)
            for reach, strength in ((560, 0.4), (860, 0.28), (1220, 0.18)):
                ring = QPainterPath()
                ring.addEllipse(QPointF(960, HORIZON), reach, reach * reach / 6800)
                halo(painter, ring, 9, faint(look.glow, strength))
                painter.strokePath(ring, pen(faint(look.trim, strength), 1.5))
        with saved(painter, ADD):
            glow(painter, QPointF(960, HORIZON), 1300, 110, faint(look.glow, 0.6))
            glow(painter, QPointF(960, HORIZON), 1200, 4, faint(lighter(look.glow, 0.7), 0.9))
            painter.drawImage(FRAME, self._beams())
        vignette(painter, FRAME, 0.72)
        grain(painter, FRAME, 0.05)

    def festive(self) -> Style:
        look = self.look
        warm = {"glow": mix(look.accent, look.wrong, 0.45), "panel": darker(look.wrong, 0.42)}
        warm |= {"backdrop": darker(look.wrong, 0.9), "trim": QColor(look.accent)}
        return Studio(structs.replace(look, **{name: colour.name() for name, colour in warm.items()}))

    def plate(self, painter: QPainter, kind: PlateKind, rect: QRectF, colour: QColor, variant: int) -> None:
        look = self.look
        night = mix(look.backdrop, look.panel, 0.3)
        match kind:
            case "screen":
                self._screen(painter, rect)
            case "billboard":
                self._billboard(painter, rect)
            case "burst":
                draw_burst(painter, rect, look)
            case "wreath":
                draw_burst(painter, rect, look)
                draw_laurels(painter, rect, look)
            case "sign":
                draw_sign(painter, rect.adjusted(90, 24, -90, -24), look)
            case "frame":
                self._glass(painter, rect, darker(look.backdrop, 0.3), 18, shade=24, gloss=0)
            case "rung" if colour != QColor(look.panel):
                self._glass(painter, rect, colour, 9, shade=8)
            case "tile" | "cover" | "rung":
                self._glass(painter, rect, look.panel, 9, shade=0 if kind == "tile" else 14, light=0.55)
            case "header":
                self._glass(painter, rect, night, 9, shade=0)
                rule = QRectF(rect.left() + 8, rect.bottom() - 5, rect.width() - 16, 4)
                painter.fillRect(rule, _fading(rule, look.accent))
            case "spent":
                hollow = downward(rect, (0, darker(night, 0.6)), (1, darker(night, 0.15)))
                painter.fillPath(rounded(rect, 9), hollow)
                painter.strokePath(rounded(inset(rect, 1), 9), pen(faint(look.trim, 0.13), 1.5))
            case "pod" | "strap" | "stake":
                self._glass(painter, rect, night, 14, shade=18, light=0.4)
            case "lit" | "token":
                if self.shadows and kind == "lit":
                    halo(painter, rounded(rect, 14), 26, faint(look.accent, 0.75))
                self._glass(painter, rect, look.accent, 14, shade=0)
            case "paper":
                self._glass(painter, rect, look.paper, 14, shade=20, gloss=0)
            case "solid":
                self._glass(painter, rect, colour, 12, shade=10)

    def _haze(self) -> QImage:
        """The wall's soft light, which loses nothing by being painted small."""
        look, haze = self.look, blank(480, 270)
        with painting(haze, 0.25) as painter:
            painter.fillRect(FRAME, downward(FRAME, (0, look.backdrop), (0.77, mix(look.backdrop, look.panel, 0.4))))
            painter.setCompositionMode(ADD)
            glow(painter, HUB, 1150, 760, faint(look.panel, 0.75))
            for radius, strength in ARCHES:
                halo(painter, _circle(radius), 44, faint(look.glow, 0.5 * strength))
        return haze

    def _fittings(self, painter: QPainter) -> None:
        """Arches of light, one behind another, around a wall of lamps."""
        look = self.look
        with saved(painter, ADD):
            painter.setClipRect(QRectF(0, 0, 1920, HORIZON))
            for row in range(0, HORIZON, 18):
                for column in range(276, 1650, 18):
                    if 300 < (reach := abs(complex(column - HUB.x(), row - HUB.y()))) < 690:
                        painter.fillRect(QRectF(column, row, 3, 3), faint(look.glow, 0.3 * ((reach - 300) / 390)))
            for index, (radius, strength) in enumerate(ARCHES):
                tube = downward(FRAME, (0, faint(look.glow, 0.2)), (0.7, faint(lighter(look.glow, 0.6), strength)))
                painter.strokePath(_circle(radius), pen(tube, 3 + 2 * index))
            for radius, count in ((750, 96), (1000, 104)):
                for turn in (2 * pi * number / count for number in range(count)):
                    bulb(painter, HUB + QPointF(cos(turn), sin(turn)) * radius, look.accent, 8)

    def _beams(self) -> QImage:
        haze = blank(480, 270)
        with painting(haze, 0.25) as painter:
            for source, target in ((120, 760), (430, 880), (1490, 1040), (1800, 1160)):
                corners = ((source - 8, -30), (source + 8, -30), (target + 190, 980), (target - 190, 980))
                painter.setBrush(
                    downward(FRAME, (0, faint(lighter(self.look.glow, 0.45), 0.42)), (0.85, faint(self.look.glow, 0)))
                )
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        return blurred(haze, 3)

    def _glass(
        self,
        painter: QPainter,
        rect: QRectF,
        colour: Tint,
        radius: float,
        shade: float,
        gloss: float = 0.11,
        light: float = 0,
    ) -> None:
        outline, pale = rounded(rect, radius), QColor(colour).lightnessF() > 0.55
        if shade and self.shadows:
            halo(painter, outline.translated(0, shade / 4), shade, faint(BLACK, 0.6))
        foot = darker(colour, 0.14 if pale else 0.42)
        painter.fillPath(outline, downward(rect, (0, lighter(colour, 0.3 * pale)), (0.5, colour), (1, foot)))
        with saved(painter):
            painter.setClipPath(rounded(inset(rect, 1), radius))
            if light:
                top = QPointF(rect.center().x(), rect.top())
                glow(painter, top, rect.width() * 0.85, rect.height() * 1.25, faint(self.look.glow, light))
            sheen = QPainterPath(rect.topLeft())
            sheen.lineTo(rect.topRight())
            sheen.lineTo(rect.right(), rect.top() + rect.height() * 0.2)
            sheen.quadTo(
                rect.center() - QPointF(0, rect.height() * 0.22), rect.topLeft() + QPointF(0, rect.height() / 2)
            )
            painter.fillPath(sheen, downward(rect, (0, faint(WHITE, gloss)), (0.5, faint(WHITE, gloss / 5))))
        rim = QColor(self.look.trim) if light else lighter(colour, 0.7)
        bevel = downward(rect, (0, faint(rim, 0.75)), (0.3, faint(rim, 0.25)), (1, faint(rim, 0.3)))
        painter.strokePath(rounded(inset(rect, 1), radius - 1), pen(bevel, 2))

    def _screen(self, painter: QPainter, rect: QRectF) -> None:
        look = self.look
        self._glass(painter, rect, darker(look.backdrop, 0.2), 26, shade=28, gloss=0)
        face = inset(rect, 12)
        self._glass(painter, face, darker(look.panel, 0.1), 16, shade=0, gloss=0.05, light=0.5)
        with saved(painter, ONTO):
            vignette(painter, face, 0.5)
        painter.strokePath(rounded(face, 16), pen(polished(rect, look.accent), 3.5))
        with saved(painter, ADD):
            for edge in (face.top(), face.bottom()):
                self._flare(painter, QPointF(face.center().x(), edge), face.width() * 0.3, 22)

    def _billboard(self, painter: QPainter, rect: QRectF) -> None:
        """A pool of shade between two streaks of light, so that the set shows through."""
        glow(painter, rect.center(), rect.width() * 0.5, rect.height() * 0.5, faint(self.look.backdrop, 0.6))
        for share in (0.09, 0.91):
            self._flare(
                painter, QPointF(rect.center().x(), rect.top() + rect.height() * share), rect.width() * 0.42, 46
            )

    def _flare(self, painter: QPainter, centre: QPointF, length: float, depth: float) -> None:
        accent = self.look.accent
        glow(painter, centre, length * 0.7, depth, faint(accent, 0.4))
        glow(painter, centre, length * 1.25, 4, faint(accent, 1))
        glow(painter, centre, length * 0.3, 6, faint(WHITE, 1))


def _fading(rect: QRectF, colour: Tint) -> QLinearGradient:
    return across(rect, (0, faint(colour, 0.1)), (0.5, colour), (1, faint(colour, 0.1)))


def _circle(radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(HUB, radius, radius)
    return path
