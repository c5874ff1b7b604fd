"""Drawing by hand, for text that must fit its box whatever a sheet or a player puts in it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QTextLayout
from PySide6.QtWidgets import QWidget

from consoles.style import TEXT, font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
ALWAYS_LEFT = LEFT | Qt.AlignmentFlag.AlignAbsolute
"""`LEFT` is the right-hand side for text that is read from the right."""
MIN_TEXT_PIXELS = 11
UNBOUNDED_HEIGHT = 100_000
RIGHT_TO_LEFT_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT_LETTER = re.compile(f"[{RIGHT_TO_LEFT_LETTERS}]")
RIGHT_TO_LEFT_WORDS = re.compile(f"[{RIGHT_TO_LEFT_LETTERS}]+(?:[ '\"-]+[{RIGHT_TO_LEFT_LETTERS}]+)*")
LEFT_TO_RIGHT_MARK, WORD_JOINER = "\u200e", "\u2060"
SIGN_BEFORE_CURRENCY = re.compile(r"[+−](?=[^\w\s])")
"""Qt would break a line after the sign of `−$200`."""

Shape = Literal["tick", "cross", "dot", "ring", "dash", "arrow", "query"]
STROKES: dict[Shape, tuple[tuple[tuple[float, float], ...], ...]] = {
    "tick": (((-0.9, 0.1), (-0.3, 0.7), (0.9, -0.7)),),
    "cross": (((-0.7, -0.7), (0.7, 0.7)), ((-0.7, 0.7), (0.7, -0.7))),
    "dash": (((-0.7, 0), (0.7, 0)),),
    "arrow": (((-0.3, -0.8), (0.5, 0), (-0.3, 0.8)),),
    "query": (((0, -0.9), (0.9, 0), (0, 0.9), (-0.9, 0), (0, -0.9)),),
}


class Fit(NamedTuple):
    text: str
    size: int
    wrap: Qt.TextFlag


@lru_cache(maxsize=4096)
def fit(text: str, width: int, height: int, size: int, weight: int) -> Fit:
    """Fits text to a box. Text shrinks first, then breaks inside words, and only then loses its end."""
    for wrap in (Qt.TextFlag.TextWordWrap, Qt.TextFlag.TextWrapAnywhere):
        trial = max(size, MIN_TEXT_PIXELS)
        while trial >= MIN_TEXT_PIXELS:
            bounds = _metrics(trial, weight).boundingRect(QRect(0, 0, width, UNBOUNDED_HEIGHT), wrap, text)
            if bounds.width() <= width and bounds.height() <= height:
                return Fit(text, trial, wrap)
            trial -= max(1, trial // 12)
    metrics = _metrics(MIN_TEXT_PIXELS, weight)
    lines = max(1, height // metrics.height())
    room = lines * (width - metrics.averageCharWidth())
    return Fit(metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room), MIN_TEXT_PIXELS, wrap)


def text_width(text: str, size: int, weight: int = 500) -> int:
    return _metrics(size, weight).horizontalAdvance(text) + 3 if text else 0


def text_height(text: str, width: int, size: int, weight: int = 500) -> int:
    box = QRect(0, 0, width, UNBOUNDED_HEIGHT)
    return _metrics(size, weight).boundingRect(box, Qt.TextFlag.TextWordWrap, text).height() if text else 0


def wrapped(text: str, face: QFont, width: int, most_lines: int) -> list[str]:
    """The text in lines of this width. The last ends in an ellipsis if there is more."""
    text = " ".join(text.split())
    layout, starts = QTextLayout(text, face), list[int]()
    layout.beginLayout()
    while len(starts) < most_lines and (line := layout.createLine()).isValid():
        line.setLineWidth(width - 2)
        starts.append(2 * line.textStart())
    layout.endLayout()
    # Qt counts in UTF-16.
    units = text.encode("utf-16-le", "replace")
    lines = (units[start:end].decode("utf-16-le", "ignore").rstrip() for start, end in pairwise([*starts, len(units)]))
    return [QFontMetrics(face).elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines]


def reads_from_right(text: str) -> bool:
    """Whether most of the letters are of a script such as Hebrew or Arabic."""
    return 2 * len(RIGHT_TO_LEFT_LETTER.findall(text)) > sum(map(str.isalpha, text))


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(max(0, seconds)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


@lru_cache(maxsize=256)
def _metrics(size: int, weight: int) -> QFontMetrics:
    return QFontMetrics(font(size, weight))


class Canvas(QPainter):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)

    def box(self, area: QRect, fill: str, edge: str = "", thickness: int = 1, radius: int = 8) -> None:
        self.setPen(QPen(QColor(edge), thickness) if edge else QPen(Qt.PenStyle.NoPen))
        self.setBrush(QColor(fill or "transparent"))
        inset = thickness / 2 if edge else 0
        self.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -inset), radius, radius)

    def text(
        self, area: QRect, text: str, size: int, colour: str = TEXT, align: Qt.AlignmentFlag = LEFT, weight: int = 500
    ) -> None:
        """Draws the console's own words. A Hebrew or Arabic name among them leaves the rest in order."""
        marked = RIGHT_TO_LEFT_WORDS.sub(rf"\g<0>{LEFT_TO_RIGHT_MARK}", text)
        marked = SIGN_BEFORE_CURRENCY.sub(rf"\g<0>{WORD_JOINER}", marked)
        self._draw_text(area, marked, size, colour, align, weight, Qt.LayoutDirection.LeftToRight)

    def user_text(
        self, area: QRect, text: str, size: int, colour: str = TEXT, align: Qt.AlignmentFlag = LEFT, weight: int = 500
    ) -> None:
        """Draws a clue, an answer or a name in the direction of its own script."""
        direction = Qt.LayoutDirection.RightToLeft if reads_from_right(text) else Qt.LayoutDirection.LeftToRight
        self._draw_text(area, text, size, colour, align, weight, direction)

    def _draw_text(
        self,
        area: QRect,
        text: str,
        size: int,
        colour: str,
        align: Qt.AlignmentFlag,
        weight: int,
        direction: Qt.LayoutDirection,
    ) -> None:
        if text:
            fitted = fit(text, area.width(), area.height(), size, weight)
            self.setFont(font(fitted.size, weight))
            self.setPen(QColor(colour))
            self.setLayoutDirection(direction)
            self.drawText(area, align.value | fitted.wrap.value, fitted.text)

    def caption(self, area: QRect, text: str, colour: str, align: Qt.AlignmentFlag = LEFT) -> None:
        self.text(area, text.upper(), 13, colour, align, 700)

    def mark(self, area: QRect, shape: Shape, colour: str) -> None:
        """Draws a symbol in `area`'s first square, since no font has these on every system."""
        radius = min(area.width(), area.height()) * 0.4
        centre = QPointF(area.left() + radius / 0.8, QRectF(area).center().y())
        self.stroke(colour, max(2.0, radius / 3))
        if shape in STROKES:
            for stroke in STROKES[shape]:
                self.drawPolyline([centre + QPointF(x, y) * radius for x, y in stroke])
        else:
            self.setBrush(QColor(colour if shape == "dot" else "transparent"))
            self.drawEllipse(centre, radius * 0.7, radius * 0.7)

    def stroke(self, colour: str, thickness: float) -> None:
        pen = QPen(QColor(colour), thickness)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        self.setPen(pen)


class Painted(QWidget):
    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        canvas = Canvas(self)
        with canvas:
            self.paint(canvas)


def cut_top(area: QRect, height: int) -> QRect:
    """Takes a strip off `area`, which keeps the rest."""
    area.adjust(0, height, 0, 0)
    return QRect(area.left(), area.top() - height, area.width(), height)


def cut_bottom(area: QRect, height: int) -> QRect:
    area.adjust(0, 0, 0, -height)
    return QRect(area.left(), area.bottom() + 1, area.width(), height)


def cut_left(area: QRect, width: int) -> QRect:
    area.adjust(width, 0, 0, 0)
    return QRect(area.left() - width, area.top(), width, area.height())


def cut_right(area: QRect, width: int) -> QRect:
    area.adjust(0, 0, -width, 0)
    return QRect(area.right() + 1, area.top(), width, area.height())


def inset(area: QRect, across: int, down: int) -> QRect:
    return area.adjusted(across, down, -across, -down)


def split(area: QRect, shares: Sequence[int], gap: int) -> list[QRect]:
    """Boxes side by side, with widths in these proportions."""
    rest, unit = QRect(area), (area.width() + gap) / sum(shares)
    return [cut_left(rest, int(share * unit)).adjusted(0, 0, -gap, 0) for share in shares]


def grid(area: QRect, columns: int, rows: int, gap: int) -> list[QRect]:
    """Equal boxes, row by row."""
    width, height = (area.width() + gap) / columns, (area.height() + gap) / rows
    return [
        QRect(area.left() + int(column * width), area.top() + int(row * height), int(width) - gap, int(height) - gap)
        for row in range(rows)
        for column in range(columns)
    ]
