"""What a scene can ask to have painted."""

import msgspec
from msgspec import Struct

from graphics.art.lettering import Words
from graphics.art.style import PlateKind


class Piece(Struct, frozen=True):
    width: float
    height: float
    bleed: float
    """Room on every side for a shadow."""


class Backdrop(Piece, frozen=True, tag="backdrop"):
    festive: bool


class Plate(Piece, frozen=True, tag="plate"):
    kind: PlateKind
    colour: str
    variant: int


class Icon(Piece, frozen=True, tag="icon"):
    name: str
    colour: str
    disc: str


class Die(Piece, frozen=True, tag="die"):
    pips: int
    colour: str


class Handwriting(Piece, frozen=True, tag="handwriting"):
    strokes: str


class Photo(Piece, frozen=True, tag="photo"):
    path: str


class Portrait(Piece, frozen=True, tag="portrait"):
    colour: str
    path: str
    initials: str


class Logo(Piece, frozen=True, tag="logo"):
    path: str
    align: float
    on_dark: bool


class QrCode(Piece, frozen=True, tag="qr-code"):
    text: str


Request = Words | Backdrop | Plate | Icon | Die | Handwriting | Photo | Portrait | Logo | QrCode
decode_request: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
