"""A classroom in afternoon light: slate, timber, paper and books."""

from math import cos, pi, sin
from random import Random
from typing import ClassVar

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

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
    draw_icon,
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
from graphics.art.style import FRAME, PlateKind, Style

DESK = 930
TIMBER = 24
CRAYONS = ("#FF8E7A", "#FFB454", "#9BDB7C", "#6FCBF2", "#C3A2F7", "#FFD95E")
CLOTHS = ("#9E3B36", "#23658C", "#2C7357", "#5E4A93", "#A85A1E")
DOODLES = (("planet", 0.085, 0.15, -12), ("plane", 0.915, 0.15, 6), ("flask", 0.08, 0.83, -9), ("atom", 0.92, 0.83, 14))


class Classroom(Style):
    finishes: ClassVar = {"raised": "chalk", "hero": "chalk"}
    inks: ClassVar = {"on-pod": "ink", "on-tile": "ink", "on-rung": "paper"}

    def backdrop(self, painter: QPainter) -> None:
        look = self.look
        wall = mix(look.backdrop, look.glow, 0.1)
        painter.fillRect(FRAME, downward(FRAME, (0, wall.lighter(150)), (0.86, look.backdrop)))
        for left in range(0, 1920, 96):
            painter.fillRect(QRectF(left, 0, 3, DESK), faint(BLACK, 0.2))
            painter.fillRect(QRectF(left + 3, 0, 2, DESK), faint(WHITE, 0.05))
        sun = blank(480, 270)
        with painting(sun, 0.25) as panes:
            panes.shear(0.42, 0.1)
            for pane in range(6):
                panes.fillRect(QRectF(-60 + pane % 3 * 330, -120 + pane // 3 * 440, 290, 400), faint(look.glow, 0.13))
        with saved(painter, Mode.CompositionMode_Plus):
            painter.drawImage(FRAME, blurred(sun, 5))
            glow(painter, QPointF(500, 0), 1500, 900, faint(look.glow, 0.2))
        self._bunting(painter)
        desk = QRectF(-20, DESK, 1960, 1100 - DESK)
        halo(painter, rounded(desk, 0), 40, faint(BLACK, 0.6))
        self._timber(painter, desk, 0)
        painter.fillRect(desk, downward(desk, (0, faint(WHITE, 0.3)), (0.04, faint(BLACK, 0.3)), (1, faint(BLACK, 0))))
        vignette(painter, FRAME, 0.55)
        grain(painter, FRAME, 0.06)

    def plate(self, painter: QPainter, kind: PlateKind, rect: QRectF, colour: QColor, variant: int) -> None:
        look = self.look
        match kind:
            case "screen" | "frame":
                self._chalkboard(painter, rect)
            case "billboard" | "sign" | "burst" | "wreath":
                self._chalkboard(painter, rect)
                self._doodles(painter, rect, kind in ("burst", "wreath"))
            case "header" | "spent":
                chalk = pen(faint(look.text, 0.55 if kind == "header" else 0.3), 3)
                chalk.setStyle(Qt.PenStyle.SolidLine if kind == "header" else Qt.PenStyle.DashLine)
                painter.strokePath(rounded(inset(rect, 3), 16), chalk)
                grain(painter, rect, 0.6, Mode.CompositionMode_DestinationOut)
            case "tile":
                self._card(painter, rect, self._crayon(variant), 8, 6)
                self._tape(painter, QPointF(rect.center().x(), rect.top() + 4), 3 if variant % 2 else -3)
            case "pod" | "strap":
                self._card(painter, rect, look.paper, 12, 14)
                with saved(painter):
                    painter.setClipRect(QRectF(rect.left(), rect.top(), rect.width(), 9))
                    painter.fillPath(rounded(rect, 12), QColor(self._crayon(variant)).darker(112))
            case "lit":
                if self.shadows:
                    halo(painter, rounded(rect, 12), 22, faint(look.accent, 0.6))
                self._card(painter, rect, look.accent, 12, 0)
            case "token":
                self._card(painter, rect, self._crayon((3 + variant * 2) % 5), 6, 10)
                # The tape is half clear, and would take the colour of a chroma key.
                if self.shadows:
                    self._tape(painter, QPointF(rect.center().x(), rect.top() + 2), 4 - variant * 4)
            case "paper":
                self._ruled(painter, rect)
            case "cover":
                self._card(painter, rect, self.unkeyed(CLOTHS[1]), 10, 16)
                painter.strokePath(rounded(inset(rect, 14), 6), pen(faint(look.paper, 0.5), 2))
            case "stake":
                self._card(painter, rect, darker(look.panel, 0.25), 8, 10)
                painter.strokePath(rounded(inset(rect, 2), 7), pen(QColor(look.trim), 4))
            case "rung":
                self._book(painter, rect, CLOTHS[variant % len(CLOTHS)] if colour == QColor(look.panel) else colour)
            case "solid":
                self._card(painter, rect, colour, 12, 8)

    def _crayon(self, number: int) -> str:
        return self.unkeyed(CRAYONS[number % len(CRAYONS)])

    def _shadow(self, painter: QPainter, outline: QPainterPath, reach: float) -> None:
        if self.shadows and reach:
            halo(painter, outline.translated(reach / 8, reach / 3), reach, faint(BLACK, 0.55))

    def _card(self, painter: QPainter, rect: QRectF, colour: Tint, radius: float, lift: float) -> None:
        outline = rounded(rect, radius)
        self._shadow(painter, outline, lift)
        painter.fillPath(outline, downward(rect, (0, lighter(colour, 0.14)), (0.6, colour), (1, darker(colour, 0.09))))
        grain(painter, rect, 0.035)

    def _tape(self, painter: QPainter, centre: QPointF, slant: float) -> None:
        with saved(painter):
            painter.translate(centre)
            painter.rotate(slant)
            painter.fillRect(QRectF(-34, -9, 68, 18), faint(WHITE, 0.5))

    def _ruled(self, painter: QPainter, rect: QRectF) -> None:
        self._card(painter, rect, self.look.paper, 8, 18)
        for line in range(round(rect.top()) + 76, round(rect.bottom()) - 16, 44):
            painter.fillRect(QRectF(rect.left(), line, rect.width(), 1.5), faint("#4F9BD9", 0.26))
        painter.fillRect(QRectF(rect.left() + 22, rect.top(), 2, rect.height()), faint("#E0413A", 0.4))

    def _book(self, painter: QPainter, rect: QRectF, cloth: Tint) -> None:
        outline, pale = rounded(rect, 7), QColor(cloth).lightnessF() > 0.55
        if pale and self.shadows and QColor(cloth) == QColor(self.look.accent):
            halo(painter, outline, 22, faint(cloth, 0.7))
        gilt = faint(self.look.trim if pale else self.look.accent, 0.55)
        self._shadow(painter, outline, 6)
        spine = (
            (0, darker(cloth, 0.1)),
            (0.2, lighter(cloth, 0.16)),
            (0.6, cloth),
            (1, darker(cloth, 0.22 if pale else 0.45)),
        )
        painter.fillPath(outline, downward(rect, *spine))
        for offset in (12, 19, rect.width() - 22, rect.width() - 15):
            painter.fillRect(QRectF(rect.left() + offset, rect.top(), 3, rect.height()), gilt)
        grain(painter, rect, 0.05 if pale else 0.1)

    def _timber(self, painter: QPainter, rect: QRectF, radius: float) -> None:
        wood, chance = self.look.trim, Random(5)
        painter.fillPath(rounded(rect, radius), downward(rect, (0, lighter(wood, 0.12)), (1, darker(wood, 0.2))))
        with saved(painter):
            painter.setClipRect(inset(rect, 3))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for _ in range(round(rect.height() * 0.8)):
                left, top = chance.uniform(-300, rect.right()), chance.uniform(rect.top(), rect.bottom())
                fibre = QRectF(left, top, chance.uniform(200, 800), chance.uniform(1, 2.5))
                tint = faint(chance.choice((BLACK, BLACK, WHITE)), chance.uniform(0.04, 0.13))
                painter.fillRect(fibre, across(fibre, (0, faint(tint, 0)), (0.5, tint), (1, faint(tint, 0))))

    def _chalkboard(self, painter: QPainter, rect: QRectF) -> None:
        look, slate, chance = self.look, inset(rect, TIMBER), Random(11)
        self._shadow(painter, rounded(rect, 12), 26)
        self._timber(painter, rect, 12)
        painter.strokePath(rounded(inset(rect, 1.5), 11), pen(faint(lighter(look.trim, 0.5), 0.5), 2))
        painter.setPen(pen(faint(BLACK, 0.3), 1.5))
        for corner in ("topLeft", "topRight", "bottomLeft", "bottomRight"):
            painter.drawLine(QLineF(getattr(inset(rect, 4), corner)(), getattr(slate, corner)()))
        # Dust and light are soft, so they are painted small and enlarged.
        dust = blank(slate.width() / 6, slate.height() / 6)
        with painting(dust, 1 / 6) as wiped:
            area = QRectF(0, 0, slate.width() + 6, slate.height() + 6)
            wiped.fillRect(area, QColor(look.panel))
            glow(wiped, QPointF(area.width() * 0.35, 0), area.width() * 0.8, area.height(), faint(look.glow, 0.1))
            for _ in range(22):
                wiped.setPen(pen(faint(WHITE, 0.014), chance.uniform(50, 120)))
                sweep = QRectF(chance.uniform(-300, area.width()), chance.uniform(-100, area.height()), 620, 340)
                wiped.drawArc(sweep, chance.randint(10, 60) * 16, 100 * 16)
            vignette(wiped, area, 0.4)
        painter.drawImage(slate, dust)
        grain(painter, slate, 0.07)
        with saved(painter):
            painter.setClipRect(slate)
            halo(painter, rounded(slate.translated(1, 3), 0), 12, faint(BLACK, 0.7))
        for left, length, chalk in ((90, 62, look.text), (168, 40, CRAYONS[0]), (222, 52, look.accent)):
            stick = QRectF(slate.left() + left, slate.bottom() - 5, length, 11)
            painter.fillPath(rounded(stick.translated(2, 3), 4), faint(BLACK, 0.35))
            painter.fillPath(rounded(stick, 4), downward(stick, (0, lighter(chalk, 0.4)), (1, darker(chalk, 0.2))))

    def _doodles(self, painter: QPainter, rect: QRectF, festive: bool) -> None:
        scale, chance = painter.transform().m11(), Random(8)
        sketch = blank(rect.width() * scale, rect.height() * scale)
        with painting(sketch, scale) as chalk:
            side = min(rect.height() * 0.19, 150)
            for index, (name, left, top, turn) in enumerate(DOODLES):
                with saved(chalk):
                    chalk.translate(rect.width() * left, rect.height() * top)
                    chalk.rotate(turn)
                    box = QRectF(-side / 2, -side / 2, side, side)
                    draw_icon(
                        chalk,
                        *(("sketched-star", inset(box, side / 5)) if festive else (name, box)),
                        CRAYONS[(index + 3) % 6],
                    )
            for ray in range(44 if festive else 0):
                east, south = cos(ray * pi / 22), sin(ray * pi / 22)
                # Squarer than an oval, to leave the words their room.
                way = QPointF(east * rect.width(), south * rect.height()) / (abs(east) ** 2.7 + abs(south) ** 2.7) ** (
                    1 / 2.7
                )
                chalk.setPen(pen(QColor(CRAYONS[ray % 6]), 6))
                chalk.drawLine(rect.center() + way * chance.uniform(0.41, 0.43), rect.center() + way * 0.45)
            grain(chalk, rect, 0.75, Mode.CompositionMode_DestinationOut)
        painter.drawImage(rect, sketch)

    def _bunting(self, painter: QPainter) -> None:
        def cord(left: float) -> QPointF:
            return QPointF(left, -14 + 40 * sin(pi * (left % 640) / 640))

        for index, left in enumerate(range(-30, 1920, 80)):
            flag = QPolygonF([cord(left), cord(left + 68), cord(left + 34) + QPointF(0, 74)])
            for offset, colour in ((7, faint(BLACK, 0.3)), (0, darker(CRAYONS[index % 6], 0.16))):
                painter.setBrush(colour)
                painter.drawPolygon(flag.translated(offset / 2, offset))
