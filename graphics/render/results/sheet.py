"""Draws text, plates and pictures on a PDF's pages. Sizes are in points."""

from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTextLayout, QTextOption

from graphics.art.brushes import inset, rounded, saved
from graphics.art.lettering import Words, font_for
from showctl.offline_results import Brand, Person

FONT_PIXELS = 100
"""Text is laid out this large and then scaled, since a font's size in pixels is a whole number."""
LEADING = 1.22
MIN_SIZE = 5
SHRINK_STEP = 0.93
SIDES = {
    "left": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute,
}


@dataclass(frozen=True)
class Text:
    words: str
    size: float
    colour: str
    face: Literal["title", "text"] = "text"
    side: str = "left"
    is_users: bool = False
    """It is all the user's, so its own first letter says which way it reads."""


class Sheet:
    def __init__(self, painter: QPainter, brand: Brand) -> None:
        self.painter, self.brand, self.look = painter, brand, brand.look

    def plate(self, rect: QRectF, colour: str | QColor, radius: float = 0) -> None:
        self.painter.fillPath(rounded(rect, radius), QColor(colour))

    def measure(self, text: Text, width: float) -> QSizeF:
        layout, scale = self._layout(text, width), text.size / FONT_PIXELS
        widths = [layout.lineAt(number).naturalTextWidth() for number in range(layout.lineCount())]
        return QSizeF(max(widths, default=0) * scale, len(widths) * LEADING * text.size if text.words else 0)

    def fitted(self, text: Text, room: QSizeF) -> Text:
        """As much smaller as it must be."""
        while text.size > MIN_SIZE and self.measure(text, room.width()).height() > room.height():
            text = replace(text, size=text.size * SHRINK_STEP)
        return text

    def write(self, text: Text, room: QRectF) -> None:
        """Midway between the room's top and bottom, and smaller if it would not fit."""
        text = self.fitted(text, room.size())
        with saved(self.painter):
            self.painter.translate(room.left(), room.center().y() - self.measure(text, room.width()).height() / 2)
            self.painter.scale(text.size / FONT_PIXELS, text.size / FONT_PIXELS)
            self.painter.setPen(QColor(text.colour))
            self._layout(text, room.width()).draw(self.painter, QPointF())

    def portrait(self, person: Person, rect: QRectF) -> None:
        side = rect.width()
        self.plate(inset(rect, -0.4), QColor(0, 0, 0, 60), side / 5)
        self.plate(rect, person.colour, side / 5)
        if person.picture is None:
            self.write(Text(person.initials, side * 0.45, person.initials_colour, "title", "centre"), rect)
            return
        with saved(self.painter):
            self.painter.setClipPath(rounded(inset(rect, side / 16), side / 7))
            self.painter.drawImage(inset(rect, side / 16), QImage.fromData(person.picture.data))

    def logo(self, room: QRectF) -> None:
        """In the middle of the room, on its plate."""
        if (logo := self.brand.logo) is None:
            return
        margin = room.height() / 8 if logo.plate else 0
        rect = QRectF(QPointF(), QSizeF(logo.width, logo.height))
        rect.setSize(rect.size().scaled(inset(room, margin).size(), Qt.AspectRatioMode.KeepAspectRatio))
        rect.moveCenter(room.center())
        if logo.plate:
            self.plate(inset(rect, -margin), logo.plate, margin * 0.7)
        self.painter.drawImage(rect, QImage.fromData(logo.data))

    def _layout(self, text: Text, width: float) -> QTextLayout:
        """A `QTextLayout` takes no markup."""
        font = font_for(Words(text.words, 0, 0, 0, 0, text.face, "", 0, ""), self.look)
        font.setPixelSize(FONT_PIXELS)
        layout, option = QTextLayout(text.words.replace("\n", "\u2028"), font), QTextOption(SIDES[text.side])
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        option.setTextDirection(
            Qt.LayoutDirection.LayoutDirectionAuto if text.is_users else Qt.LayoutDirection.LeftToRight
        )
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width * FONT_PIXELS / text.size)
            baseline = (line.lineNumber() * LEADING + (LEADING + 0.7) / 2) * FONT_PIXELS
            line.setPosition(QPointF(0, baseline - line.ascent()))
        layout.endLayout()
        return layout
