"""Finds the largest type at which some words fit a box."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import bidirectional

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

SMALLEST = 4
SPLIT_BELOW = 20
"""A word is split across lines only if it would be smaller than this."""
Wrap = QTextOption.WrapMode


class Setting(NamedTuple):
    layout: QTextLayout
    size: int
    width: float
    height: float
    pitch: float

    def draw(self, painter: QPainter, corner: QPointF, align: float) -> None:
        """Draws the lines. `align` runs from 0 at the left to 1 at the right."""
        for number, baseline in enumerate(self.baselines()):
            line = self.layout.lineAt(number)
            ink = line.naturalTextRect()
            left = (self.width - ink.width()) * align - ink.left()
            line.draw(painter, corner + QPointF(left, baseline - line.ascent()))

    def baselines(self) -> list[float]:
        """Each line's baseline, with capitals centred in the line's height whatever the font's own spacing."""
        first = (self.pitch + QFontMetricsF(self.layout.font()).capHeight()) / 2
        return [first + number * self.pitch for number in range(self.layout.lineCount())]


def typeset(text: str, font: QFont, size: int, width: float, height: float, leading: float) -> Setting:
    text = text.replace("\n", "\u2028")

    def attempt(size: int, wrap: Wrap, measure: float = width) -> Setting:
        font.setPixelSize(size)
        return _break_lines(text, font, measure, wrap, leading)

    def fits(setting: Setting) -> bool:
        return setting.width <= width and setting.height <= height

    def largest(wrap: Wrap) -> Setting:
        most = max(SMALLEST, min(size, int(height / leading)))
        if fits(first := attempt(most, wrap)):
            return first
        return attempt(_last(SMALLEST, most - 1, lambda size: fits(attempt(size, wrap))), wrap)

    wrap = Wrap.WordWrap
    best = largest(wrap)
    if best.size < min(size, SPLIT_BELOW) or not fits(best):
        split = largest(Wrap.WrapAtWordBoundaryOrAnywhere)
        return split if split.size > 1.3 * best.size or not fits(best) else best
    if best.layout.lineCount() == 2 and best.size < size:
        # A little smaller on one line reads better than a little larger on two.
        size_for_one = min(best.size, int(best.size * width / max(1, attempt(best.size, Wrap.NoWrap).width)))
        if size_for_one >= 0.85 * best.size and fits(one := attempt(size_for_one, Wrap.NoWrap)):
            return one
    if best.layout.lineCount() == 1:
        return best
    # The narrowest measure that needs no more lines evens them out, and leaves no word alone on the last.
    spare = _last(0, 24, lambda step: attempt(best.size, wrap, width * (1 - step / 48)).height <= best.height)
    return attempt(best.size, wrap, width * (1 - spare / 48))


@lru_cache(8)
def _direction(text: str) -> Qt.LayoutDirection:
    """The direction of most of a text's letters, since a name in one script may open a sentence in another."""
    kinds = Counter(map(bidirectional, text))
    return Qt.LayoutDirection.RightToLeft if kinds["R"] + kinds["AL"] > kinds["L"] else Qt.LayoutDirection.LeftToRight


def _last(low: int, high: int, holds: Callable[[int], bool]) -> int:
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low


def _break_lines(text: str, font: QFont, measure: float, wrap: Wrap, leading: float) -> Setting:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(_direction(text))
    option.setWrapMode(wrap)
    option.setUseDesignMetrics(True)
    layout = QTextLayout(text, font)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    width = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(measure)
        width = max(width, line.naturalTextWidth())
    layout.endLayout()
    pitch = font.pixelSize() * leading
    return Setting(layout, font.pixelSize(), width, pitch * layout.lineCount(), pitch)
