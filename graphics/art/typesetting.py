"""Finds the largest type at which some words fit a box."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from graphics.direction import is_right_to_left

SMALLEST = 4
Wrap = QTextOption.WrapMode


class Setting(NamedTuple):
    layout: QTextLayout
    size: int
    width: float
    height: float
    pitch: float

    def draw(self, painter: QPainter, corner: QPointF, align: float) -> None:
        """Draws the lines. `align` runs from 0, where lines start, to 1, where they end."""
        if self.layout.textOption().textDirection() == Qt.LayoutDirection.RightToLeft:
            align = 1 - align
        for number, baseline in enumerate(self.baselines()):
            line = self.layout.lineAt(number)
            ink = line.naturalTextRect()
            left = (self.width - ink.width()) * align - ink.left()
            line.draw(painter, corner + QPointF(left, baseline - line.ascent()))

    def baselines(self) -> list[float]:
        """Each line's baseline, with capitals centred in the line's height whatever the font's own spacing."""
        first = (self.pitch + QFontMetricsF(self.layout.font()).capHeight()) / 2
        return [first + number * self.pitch for number in range(self.layout.lineCount())]


def typeset(
    text: str, font: QFont, size: int, width: float, height: float, leading: float, *, legible: int, whole: bool
) -> Setting:
    """Below the `legible` size words are split across lines, and then, unless the text must be `whole`, shortened."""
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
    legible = max(SMALLEST, min(legible, size, int(height / leading)))
    if best.size < legible or not fits(best):
        split = largest(Wrap.WrapAtWordBoundaryOrAnywhere)
        if whole:
            return split if split.size > 1.3 * best.size or not fits(best) else best
        font.setPixelSize(legible)
        return split if split.size >= legible else _shortened(text, font, width, height, leading)
    if best.layout.lineCount() == 2 and best.size < size:
        # A little smaller on one line reads better than a little larger on two.
        size_for_one = min(best.size, int(best.size * width / max(1, attempt(best.size, Wrap.NoWrap).width)))
        if size_for_one >= max(legible, 0.85 * best.size) and fits(one := attempt(size_for_one, Wrap.NoWrap)):
            return one
    if best.layout.lineCount() == 1:
        return best
    # The narrowest measure that needs no more lines evens them out, and leaves no word alone on the last.
    spare = _last(0, 24, lambda step: attempt(best.size, wrap, width * (1 - step / 48)).height <= best.height)
    return attempt(best.size, wrap, width * (1 - spare / 48))


def _shortened(text: str, font: QFont, width: float, height: float, leading: float) -> Setting:
    """Leaves out the middle, because teams' names often differ only at the end."""
    metrics, text = QFontMetricsF(font), " ".join(text.split())

    def cut_to(length: int) -> Setting:
        kept = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, length)
        return _break_lines(kept, font, width, Wrap.WrapAtWordBoundaryOrAnywhere, leading)

    return cut_to(_last(0, int(metrics.horizontalAdvance(text)), lambda length: cut_to(length).height <= height))


def _last(low: int, high: int, holds: Callable[[int], bool]) -> int:
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low


def _break_lines(text: str, font: QFont, measure: float, wrap: Wrap, leading: float) -> Setting:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    if is_right_to_left(text):
        option.setTextDirection(Qt.LayoutDirection.RightToLeft)
    else:
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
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
