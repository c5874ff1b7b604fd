"""What a display shows is a stack of layers, each a scene with the data that it draws."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any, Literal

from msgspec import Struct

from showctl.protocol.theme import Theme
from showctl.protocol.views import View, money


class Box(Struct, frozen=True):
    """A rectangle in whole units of the 1920×1080 frame, so that images are copied and not resampled."""

    x: int
    y: int
    width: int
    height: int

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        """The piece that is cut off, and what is left."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return Box(self.x, self.y, self.width, height), rest

    def cut_bottom(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest, piece = self.cut_top(self.height - height - gap, gap)
        return piece, rest

    def cut_left(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return Box(self.x, self.y, width, self.height), rest

    def cut_right(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest, piece = self.cut_left(self.width - width - gap, gap)
        return piece, rest

    def centred(self, width: int, height: int) -> "Box":
        width, height = min(width, self.width), min(height, self.height)
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def within(self, outer: "Box") -> "Box":
        return Box(self.x - outer.x, self.y - outer.y, self.width, self.height)

    def mirrored(self, outer: "Box") -> "Box":
        """Where it stands if `outer` is laid out from right to left."""
        return Box(2 * outer.x + outer.width - self.x - self.width, self.y, self.width, self.height)

    def grid(self, count: int, columns: int, gap: int, widest: int = 1920, tallest: int = 1080) -> list["Box"]:
        """Equal cells, row by row, with each row and the whole centred."""
        rows = ceil(count / max(1, columns))
        if not rows:
            return []
        width = min(widest, (self.width + gap) // columns - gap)
        height = min(tallest, (self.height + gap) // rows - gap)
        top, cells = self.y + (self.height + gap - rows * (height + gap)) // 2, []
        for index in range(count):
            row, column = divmod(index, columns)
            left = self.x + (self.width + gap - min(columns, count - row * columns) * (width + gap)) // 2
            cells.append(Box(left + column * (width + gap), top + row * (height + gap), width, height))
        return cells


FRAME = Box(0, 0, 1920, 1080)
TITLE_SAFE = FRAME.inset(96, 54)


class Layer(Struct, frozen=True):
    scene: str
    """A QML file in scenes/."""
    box: Box
    model: dict[str, Any]
    key: object = None
    """When this, the scene or the box changes, the old scene leaves and a new one enters. Otherwise it is updated."""


Slot = Literal[
    "backdrop", "board", "ladder", "rail", "main", "picture", "feature", "strap", "scores", "helpers", "invitation",
    "crowd", "timer", "logo", "mark",
]  # fmt: skip
"""From the back to the front. Picture.qml has the same list."""
Layers = dict[Slot, Layer | None]


@dataclass(frozen=True)
class Shot:
    """What a layout works from."""

    view: View
    theme: Theme
    seat: int
    usable: Callable[[str], bool]
    """Whether a media file can be shown."""

    @property
    def logo(self) -> str:
        return self.theme.logo if self.theme.logo and self.usable(self.theme.logo) else ""

    def money(self, amount: int) -> str:
        return money(self.view.currency, amount)

    def say(self, phrase: str) -> str:
        return self.theme.wording.get(phrase, phrase)
