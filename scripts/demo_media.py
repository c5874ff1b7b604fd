"""Makes the pictures and the video of the sample evening, in config/shows/evening/media."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPen, QPolygonF

from consoles.style import font, make_application
from graphics.render.video import VideoFile
from graphics.sound.stings import fanfare
from graphics.sound.synth import RATE

FOLDER = Path(__file__).parents[1] / "config" / "shows" / "evening" / "media"
WIDTH, HEIGHT, FRAMES_A_SECOND, VIDEO_SECONDS = 1280, 720, 25, 6
GOLD, NIGHT, WHITE = "#ffc940", "#0b1638", "#ffffff"


class Pen(QPainter):
    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        self._fill(colour)
        self.drawEllipse(QPointF(x, y), radius, radius)

    def ring(self, colour: str, x: float, y: float, radius: float, thickness: float) -> None:
        self.setPen(QPen(QColor(colour), thickness))
        self.setBrush(Qt.BrushStyle.NoBrush)
        self.drawEllipse(QPointF(x, y), radius, radius)

    def shape(self, colour: str, *corners: tuple[float, float]) -> None:
        self._fill(colour)
        self.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def line(self, colour: str, thickness: float, *corners: tuple[float, float]) -> None:
        self.setPen(QPen(QColor(colour), thickness, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        self.drawPolyline(QPolygonF([QPointF(*corner) for corner in corners]))

    def words(self, colour: str, x: float, baseline: float, size: int, text: str) -> None:
        self.setPen(QColor(colour))
        self.setFont(font(size, 700))
        self.drawText(QPointF(x, baseline), text)

    def _fill(self, colour: str) -> None:
        self.setPen(Qt.PenStyle.NoPen)
        self.setBrush(QColor(colour))


@contextmanager
def painting(image: QImage) -> Iterator[Pen]:
    pen = Pen(image)
    pen.setRenderHint(QPainter.RenderHint.Antialiasing)
    yield pen
    pen.end()


@contextmanager
def picture(name: str, width: int, height: int, background: str = "transparent") -> Iterator[Pen]:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(background))
    with painting(image) as pen:
        yield pen
    image.save(str(FOLDER / f"{name}.png"))


def tower(pen: Pen) -> None:
    """A lighthouse 300 high, whose lamp is at the origin."""
    pen.shape(WHITE, (-30, 24), (30, 24), (52, 260), (-52, 260))
    for top in (70, 165):
        upper, lower = (30 + 22 * (y - 24) / 236 for y in (top, top + 46))
        pen.shape("#d9434e", (-upper, top), (upper, top), (lower, top + 46), (-lower, top + 46))
    pen.shape(GOLD, (-22, -18), (22, -18), (22, 20), (-22, 20))
    pen.shape("#d9434e", (-34, -18), (0, -48), (34, -18))
    pen.line("#d9434e", 9, (-38, 23), (38, 23))


def harbor(pen: Pen, seconds: float) -> None:
    """The lighthouse at night, with its beam turning."""
    sky = QLinearGradient(0, 0, 0, HEIGHT)
    sky.setStops([(0, QColor(NIGHT)), (0.8, QColor("#35509c"))])
    pen.fillRect(QRectF(0, 0, WIDTH, HEIGHT), sky)
    chance = Random(4)
    for _ in range(70):
        pen.disc("#b0ffffff", chance.uniform(0, WIDTH), chance.uniform(0, 420), chance.uniform(0.8, 2))
    reach = 1300 * math.cos(seconds * math.tau / VIDEO_SECONDS)
    pen.shape("#48ffe08a", (300, 250), (300 + reach, 110), (300 + reach, 390))
    pen.shape("#101a33", (120, 620), (200, 505), (400, 505), (510, 620))
    pen.save()
    pen.translate(300, 250)
    tower(pen)
    pen.restore()
    for level, colour in ((580, "#16306e"), (625, "#102456"), (672, "#0a193f")):
        crest = ((x, level + 8 * math.sin(x / 60 + level + 1.5 * seconds)) for x in range(0, WIDTH + 1, 10))
        pen.shape(colour, *crest, (WIDTH, HEIGHT), (0, HEIGHT))


def client() -> None:
    with picture("harbor-lights", 720, 340) as pen:
        pen.words(WHITE, 190, 160, 136, "HARBOR")
        pen.words(GOLD, 190, 296, 136, "LIGHTS")
        pen.translate(90, 62)
        tower(pen)
    with picture("lighthouse", 960, 720) as pen:
        harbor(pen, 0)


def sponsors() -> None:
    with picture("pebblewick-bakery", 1200, 500, "#fff4e0") as pen:
        pen.disc("#c9772b", 230, 250, 150)
        for x in (160, 230, 300):
            pen.line("#fff4e0", 22, (x - 25, 305), (x + 25, 195))
        pen.words("#5a3114", 430, 260, 136, "Pebblewick")
        pen.words("#c9772b", 434, 350, 72, "BAKERY")
    with picture("tallyfern-books", 1200, 500, "#12463a") as pen:
        pen.shape("#f5efd8", (90, 140), (232, 180), (232, 370), (90, 330))
        pen.shape("#9fd8a8", (390, 140), (248, 180), (248, 370), (390, 330))
        pen.words("#f5efd8", 460, 260, 150, "Tallyfern")
        pen.words("#9fd8a8", 464, 350, 72, "BOOKS")
    with picture("orrowby-cycles", 1200, 500, WHITE) as pen:
        for x in (160, 390):
            pen.ring("#1b2440", x, 300, 82, 16)
        pen.line("#e2452f", 16, (160, 300), (225, 185), (350, 185), (270, 300), (160, 300))
        pen.line("#e2452f", 16, (390, 300), (338, 145), (375, 145))
        pen.line("#e2452f", 16, (270, 300), (212, 155), (185, 155))
        pen.words("#1b2440", 540, 260, 150, "Orrowby")
        pen.words("#e2452f", 544, 350, 72, "CYCLES")


def teams() -> None:
    with picture("lab-rats", 400, 400, "#3d2478") as pen:
        for x in (115, 285):
            pen.disc("#e6e0f5", x, 135, 62)
            pen.disc("#f3a6c8", x, 135, 38)
        pen.disc("#e6e0f5", 200, 205, 88)
        pen.shape("#e6e0f5", (126, 252), (274, 252), (200, 340))
        pen.disc("#f06cb4", 200, 330, 17)
        for x in (166, 234):
            pen.disc(NIGHT, x, 215, 12)
    with picture("night-owls", 400, 400, "#0c4a55") as pen:
        pen.shape("#22c7d6", (85, 85), (200, 140), (315, 85), (315, 225), (85, 225))
        pen.disc("#22c7d6", 200, 225, 115)
        for x in (148, 252):
            pen.disc(WHITE, x, 200, 46)
            pen.disc(NIGHT, x, 200, 21)
        pen.shape(GOLD, (180, 245), (220, 245), (200, 290))
    with picture("quiz-comets", 400, 400, "#4a1f0c") as pen:
        pen.shape("#ff8a3d", (100, 195), (290, 70), (255, 145), (330, 110), (205, 300))
        pen.disc("#ff8a3d", 152, 248, 75)
        pen.disc("#ffe2a8", 152, 248, 50)


def opening() -> None:
    video = VideoFile(FOLDER / "opening.mp4", QSize(WIDTH, HEIGHT), Fraction(FRAMES_A_SECOND), prores=False)
    tune = fanfare("D4 . A4 D5 . A4 B4 . F#5 E5 . A4", 0.2, "D4+F#4+A4+D5", 2.0)()[: VIDEO_SECONDS * RATE]
    sound = np.pad(tune, ((0, VIDEO_SECONDS * RATE - len(tune)), (0, 0)))
    for number, samples in enumerate(np.split(sound, VIDEO_SECONDS * FRAMES_A_SECOND)):
        seconds, frame = number / FRAMES_A_SECOND, QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
        with painting(frame) as pen:
            harbor(pen, seconds)
            for line, (colour, text) in enumerate(((WHITE, "THE HARBOR"), (WHITE, "LIGHTS"), (GOLD, "QUIZ"))):
                shown = min(1, max(0, 2 * (seconds - 0.8 - 0.8 * line)))
                pen.setOpacity(shown)
                pen.words(colour, 520 + 40 * (1 - shown), 240 + 120 * line, 116, text)
        video.add_frame(frame, changed=True)
        video.add_sound(samples)
    video.close()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    make_application()
    FOLDER.mkdir(parents=True, exist_ok=True)
    for make in (client, sponsors, teams, opening):
        make()


if __name__ == "__main__":
    main()
