"""Turns a request into an image."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from graphics.art.brushes import blank, draw_icon, painting
from graphics.art.classroom import Classroom
from graphics.art.emblems import draw_logo, draw_portrait, draw_stripe
from graphics.art.flat import Flat
from graphics.art.lettering import Words, letter, set_words
from graphics.art.props import draw_badge, draw_die, draw_handwriting
from graphics.art.qr_code import qr_code
from graphics.art.requests import Backdrop, Die, Handwriting, Icon, Logo, Photo, Piece, Plate, Portrait, QrCode, Request
from graphics.art.studio import Studio
from graphics.art.style import Style
from graphics.media.stills import Stills
from showctl.protocol.theme import Look


def style_for(name: str, look: Look, key: QColor | None) -> Style:
    return (Flat if look.flat else Classroom if name == "classroom" else Studio)(look, key)


class Painter:
    """Paints in one style at one scale, on any thread."""

    def __init__(self, style: Style, scale: float, stills: Stills) -> None:
        self.style = style
        self.scale = scale
        """Pixels for each unit of the 1920×1080 frame."""
        self._stills = stills

    def paint(self, request: Request) -> QImage:
        if isinstance(request, Photo):
            return self._photo(request)
        if isinstance(request, QrCode):
            return qr_code(request.text, round(request.width * self.scale))
        return self._words(request) if isinstance(request, Words) else self._piece(request)

    def _words(self, words: Words) -> QImage:
        style = self.style
        setting = set_words(words, style.look, self.scale)
        margin = words.margin * self.scale
        colour = style.colour(words.colour)
        finish = style.finishes.get(words.emphasis, "plain") if colour.lightnessF() > 0.4 else "plain"
        return letter(setting, margin, words.align, colour, finish)

    def _photo(self, photo: Photo) -> QImage:
        size = QSize(round(photo.width * self.scale), round(photo.height * self.scale))
        if (image := self._stills.get(photo.path)).isNull():
            return blank(1, 1)
        return image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)

    def _piece(self, piece: Piece) -> QImage:
        style, rect = self.style, QRectF(0, 0, piece.width, piece.height)
        image = blank(*(round((side + 2 * piece.bleed) * self.scale) for side in (piece.width, piece.height)))
        with painting(image, self.scale) as painter:
            painter.translate(piece.bleed, piece.bleed)
            match piece:
                case Backdrop():
                    self._backdrop(painter, rect, style.festive() if piece.festive else style)
                case Plate():
                    style.plate(painter, piece.kind, rect, style.colour(piece.colour), piece.variant)
                    if piece.kind == "pod" and piece.colour.startswith("#"):
                        draw_stripe(painter, rect, QColor(style.unkeyed(piece.colour)))
                case Icon(disc=""):
                    draw_icon(painter, piece.name, rect, style.colour(piece.colour))
                case Icon():
                    draw_badge(painter, rect, style.colour(piece.disc), piece.name, style.colour(piece.colour))
                case Die():
                    draw_die(painter, rect, piece.pips, style.colour(piece.colour), style.colour("ink"))
                case Handwriting():
                    draw_handwriting(painter, rect, piece.strokes, style.colour("ink"))
                case Portrait():
                    colour = QColor(style.unkeyed(piece.colour))
                    draw_portrait(painter, rect, colour, piece.path, piece.initials, style.look)
                case Logo():
                    draw_logo(painter, rect, piece.path, piece.align, on_dark=piece.on_dark)
        return image.convertToFormat(QImage.Format.Format_RGB32) if isinstance(piece, Backdrop) else image

    def _backdrop(self, painter: QPainter, frame: QRectF, style: Style) -> None:
        path = style.look.background
        if not path or (picture := self._stills.get(path, whole_frame=True)).isNull():
            style.backdrop(painter)
            return
        cover = QRectF(
            frame.topLeft(),
            picture.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding),
        )
        cover.moveCenter(frame.center())
        painter.fillRect(frame, style.colour("backdrop"))
        painter.drawImage(cover, picture)
