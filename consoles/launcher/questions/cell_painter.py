"""Draws the editor's cells."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from consoles import style
from consoles.launcher.questions.cells import Cell, Cells, Position
from consoles.painting import cut_bottom, cut_right, cut_top, inset, reads_from_right, wrapped

FILLS = {"title": style.NOTICE, "question": style.RAISED, "empty": style.PANEL}
LEVELS = {"error": (style.ERROR, "✕"), "warning": (style.WARNING, "!")}
MARK_SIZE = 16


class CellPainter(QStyledItemDelegate):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self._cells = cells
        self.drop_target: Position | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Position) -> None:
        cell, area = self._cells.cell(self._cells.spot(index)), inset(option.rect, 3, 3)
        if cell.kind == "none":
            return
        chosen = bool(option.state & QStyle.StateFlag.State_Selected) or index == self.drop_target
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(0.3 if cell.is_dimmed and not chosen else 1)
        edge = style.ACCENT if chosen else style.ERROR if cell.level == "error" else ""
        painter.setPen(QPen(QColor(edge), 2 if chosen else 1) if edge else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(FILLS.get(cell.kind, "transparent")))
        painter.drawRoundedRect(area, 6, 6)
        if cell.kind in ("title", "value"):
            _paint_heading(painter, inset(area, 5, 3), cell)
        else:
            _paint_question(painter, inset(area, 7, 5), cell)
        if cell.level:
            _paint_mark(painter, area, cell.level)
        painter.restore()


def _paint_heading(painter: QPainter, area: QRect, cell: Cell) -> None:
    if cell.response:
        _text(painter, cut_bottom(area, 18), cell.response, 12, 500, style.SKY, centred=True)
    colour = style.DIM if cell.is_hint else style.ACCENT if cell.kind == "value" else style.TEXT
    _text(painter, area, cell.text, 13 if cell.is_hint else 14, 500 if cell.is_hint else 700, colour, centred=True)


def _paint_question(painter: QPainter, area: QRect, cell: Cell) -> None:
    if cell.heading or cell.tags:
        line = cut_top(area, 16)
        cut_right(line, MARK_SIZE - 4 if cell.level else 0)
        _text(painter, line, " · ".join(filter(None, (cell.heading, *cell.tags))), 11, 700, style.ACCENT)
    if cell.kind == "empty":
        _text(painter, area, cell.text, 13, 500, style.DIM, centred=True)
        return
    _text(painter, cut_bottom(area, 17), cell.response, 13, 600, style.SKY)
    _text(painter, area, cell.text, 13, 500, style.TEXT)


def _paint_mark(painter: QPainter, area: QRect, level: str) -> None:
    colour, sign = LEVELS[level]
    disc = QRect(area.right() - MARK_SIZE + 1, area.top() - 1, MARK_SIZE, MARK_SIZE)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(disc)
    _text(painter, disc, sign, 12, 700, style.BACKGROUND, centred=True)


def _text(
    painter: QPainter, area: QRect, text: str, size: int, weight: int, colour: str, centred: bool = False
) -> None:
    """Draws as many lines as fit, and ends the last with an ellipsis."""
    font, from_right = style.font(size, weight), reads_from_right(text)
    metrics = QFontMetrics(font)
    lines = wrapped(text, font, area.width(), max(1, area.height() // metrics.height()))
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.setLayoutDirection(Qt.LayoutDirection.RightToLeft if from_right else Qt.LayoutDirection.LeftToRight)
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter if centred else Qt.AlignmentFlag.AlignLeft, "\n".join(lines))
