"""What a style must be able to paint."""

from typing import ClassVar, Literal

from msgspec import structs
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from graphics.art.brushes import mix
from graphics.art.lettering import Finish
from showctl.protocol.theme import Look

FRAME = QRectF(0, 0, 1920, 1080)
KEYED_HUES = 45
"""How near to a chroma key's hue, in degrees, a colour may come before a keyer takes it too."""
HUE_TURN = 80
"""How far past the key's hue such a colour is moved, which makes green blue."""
PlateKind = Literal[
    "screen", "billboard", "sign", "burst", "wreath", "frame", "strap", "header", "tile", "spent", "pod",
    "lit", "paper", "cover", "solid", "rung", "token", "stake",
]  # fmt: skip
"""A `screen` holds a question, a `frame` a board, and the four between them a banner. A `pod` holds a score, and is
`lit` for a player who responds. An answer is on `paper`, whose back is a `cover`."""


class Style:
    """Paints the backdrop and the plates of one look. Sizes are in units of the 1920×1080 frame."""

    finishes: ClassVar[dict[str, Finish]] = {}
    """For each emphasis."""
    inks: ClassVar[dict[str, str]] = {"on-pod": "text", "on-tile": "accent", "on-rung": "text"}
    """Which of the look's colours can be read on each plate."""

    def __init__(self, look: Look, key: QColor | None = None) -> None:
        """`key` is the colour that a chroma keyer will remove."""
        self._key = key
        colours = {name: value for name, value in structs.asdict(look).items() if str(value).startswith("#")}
        self.look = structs.replace(look, **{name: self.unkeyed(value) for name, value in colours.items()})
        self.shadows = key is None
        """A keyer cannot lift a soft shadow off its colour."""

    def unkeyed(self, name: str) -> str:
        """Another hue in place of one that the keyer would cut a hole in. Grey would look spent."""
        colour, key = QColor(name), self._key
        if key is None or min(colour.hsvSaturationF(), key.hsvSaturationF()) < 0.2:
            return name
        apart = abs((colour.hsvHue() - key.hsvHue() + 180) % 360 - 180)
        if apart >= KEYED_HUES:
            return name
        hue = (key.hsvHue() + HUE_TURN + apart) % 360
        # Blue looks darker than the green that it usually replaces.
        return QColor.fromHsl(hue, colour.hslSaturation(), colour.lightness()).lighter(135).name()

    def colour(self, name: str) -> QColor:
        if name == "debt":
            return mix(self.look.wrong, self.colour("on-pod"), 0.6 if self.look.flat else 0.25)
        return QColor(name if name.startswith("#") else getattr(self.look, self.inks.get(name, name)))

    def backdrop(self, painter: QPainter) -> None:
        raise NotImplementedError

    def festive(self) -> "Style":
        """This style as it is lit for a big moment."""
        return self

    def plate(self, painter: QPainter, kind: PlateKind, rect: QRectF, colour: QColor, variant: int) -> None:
        """Paints a panel. `colour` is for a `solid` or a `rung`, and plates of one kind may differ by `variant`."""
        raise NotImplementedError
