"""Words as images: plain, in relief, or in chalk."""

from functools import cache
from threading import local
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontDatabase, QImage, QLinearGradient, QPainter, QRawFont

from graphics.art.brushes import (
    BLACK,
    WHITE,
    Mode,
    blank,
    blurred,
    darker,
    faint,
    grain,
    lighter,
    mix,
    painting,
    tinted,
)
from graphics.art.typesetting import Setting, typeset
from graphics.fonts import load_fonts
from showctl.protocol.theme import FONT_FILES, Look

Finish = Literal["plain", "shadow", "relief", "chalk"]
FALLBACKS = ["Barlow", "Noto Sans"]
MIN_LEGIBLE_SIZE = 20
"""In units of the 1920×1080 frame. The browser overlay's fit.js has the same."""
_raw_fonts = local()
"""By family. Qt lets only the thread that made one use it."""


class Words(Struct, frozen=True, tag="words"):
    text: str
    width: float
    height: float
    size: float
    margin: float
    """Room on every side for accents and shadows."""
    face: Literal["title", "text", "hand", "label", "figures"]
    colour: str
    align: float
    emphasis: Literal["", "raised", "hero"]
    whole: bool = False
    """It is never shortened, however small that makes it."""


@cache
def load_bundled_fonts() -> None:
    load_fonts(("barlow", "barlow_condensed", "bitter", "fredoka", "kalam", "atkinson_hyperlegible"))


@cache
def family_of(font: str) -> str:
    """The family of a font's name or file. Empty if the file cannot be read, or the family is not installed."""
    load_bundled_fonts()
    if font.casefold().endswith(FONT_FILES):
        return next(iter(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(font))), "")
    return font if QFontDatabase.hasFamily(font) else ""


def _raw(family: str) -> QRawFont:
    fonts: dict[str, QRawFont] = vars(_raw_fonts)
    if family not in fonts:
        fonts[family] = QRawFont.fromFont(QFont(family))
    return fonts[family]


def font_for(words: Words, look: Look) -> QFont:
    face = words.face
    family = family_of({"text": look.text_font, "hand": look.hand_font}.get(face, look.title_font))
    # A word in two typefaces looks like a ransom note, so one missing letter changes them all.
    if not family or not all(_raw(family).supportsCharacter(ord(each)) for each in set(words.text) if each.isalpha()):
        family = FALLBACKS[0]
    weight = 700 if face in ("title", "hand", "figures") or look.flat else 600
    font = QFont([family, *FALLBACKS])
    # Asked for bold, a variable font would be thickened by force as well as by its axis.
    font.setWeight(QFont.Weight(weight if _raw(family).fontTable("fvar").isEmpty() else 500))
    font.setVariableAxis(QFont.Tag("wght"), weight - 40)
    font.setFeature(QFont.Tag("lnum"), 1)
    font.setFeature(QFont.Tag("tnum"), face == "figures")
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


def set_words(words: Words, look: Look, scale: float) -> Setting:
    """Letters keep their case: in capitals, µm, mW, Co and Maße would all mean something else."""
    leading = 1.2 if words.face in ("text", "hand") else 1.1
    font = font_for(words, look)
    # Letter spacing would break the joins of Arabic and Indic scripts.
    if words.face == "label" and max(words.text, default="") < "\u0590":
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 104)
    size, width, height = round(words.size * scale), words.width * scale, words.height * scale
    legible, whole = round(MIN_LEGIBLE_SIZE * scale), words.whole or words.face == "figures"
    return typeset(words.text, font, size, width, height, leading, legible=legible, whole=whole)


def letter(setting: Setting, margin: float, align: float, colour: QColor, finish: Finish) -> QImage:
    face = blank(setting.width + 2 * margin, setting.height + 2 * margin)
    with painting(face) as painter:
        painter.setPen(colour)
        setting.draw(painter, QPointF(margin, margin), align)
        if finish == "chalk":
            grain(painter, QRectF(face.rect()), 0.36, Mode.CompositionMode_DestinationOut)
    if finish == "plain":
        return face
    image = blank(face.width(), face.height())
    with QPainter(image) as painter:
        if finish == "relief":
            _relief(painter, face, setting, margin, colour)
        else:
            drop = max(1, round(setting.size * 0.04))
            painter.drawImage(0, drop, tinted(face, faint(BLACK, 0.5 if finish == "shadow" else 0.3)))
            painter.drawImage(0, 0, face)
    return image


def _relief(painter: QPainter, face: QImage, setting: Setting, margin: float, colour: QColor) -> None:
    """Polished metal letters, cut from a thick sheet and lit from above."""
    depth = max(2, round(setting.size * 0.05))
    warm = colour.hsvSaturationF() > 0.3
    deep = mix(colour, "#8A2F00" if warm else "#22386E", 0.6)
    painter.drawImage(0, round(depth * 1.7), blurred(tinted(face, faint(BLACK, 0.8)), setting.size * 0.07))
    for shade, steps in ((0.66, range(depth, depth // 2, -1)), (0.48, range(depth // 2, 0, -1))):
        side = tinted(face, darker(deep, shade))
        for step in steps:
            painter.drawImage(0, step, side)
    metal = QLinearGradient(0, margin, 0, margin + setting.pitch)
    metal.setSpread(QLinearGradient.Spread.RepeatSpread)
    for place, tint in (
        (0.12, lighter(colour, 0.85)),
        (0.48, lighter(colour, 0.12)),
        (0.56, mix(colour, deep, 0.22)),
        (0.76, mix(colour, deep, 0.42)),
        (0.92, lighter(colour, 0.1)),
    ):
        metal.setColorAt(place, tint)
    painter.drawImage(0, 0, tinted(face, metal))
    edge = tinted(face, faint(WHITE, 0.85))
    with QPainter(edge) as eraser:
        eraser.setCompositionMode(Mode.CompositionMode_DestinationOut)
        bevel = max(1, round(setting.size * 0.011))
        eraser.drawImage(bevel // 2, bevel, face)
    painter.drawImage(0, 0, edge)
