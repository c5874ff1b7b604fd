"""The list of the evening's lines, in which they are chosen and dragged."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from consoles import style
from consoles.launcher.questions.grid import local_files
from consoles.painting import CENTRE, LEFT, cut_bottom, cut_left, cut_right, inset

LINE_MIME_TYPE = "application/x-showctl-line"
ROW_HEIGHT, NUMBER_WIDTH = 48, 34
FILLS = {"game": style.NOTICE, "slide": style.RAISED, "break": style.LIT}
MARKS = {"error": ("✕", style.ERROR), "warning": ("!", style.WARNING)}
Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    kind: str
    """A key of `FILLS`, or else `automatic` or `heading`."""
    title: str
    summary: str
    number: str = ""
    level: str = ""
    """Of its worst problem."""


class LineList(QListWidget):
    moved = Signal(int)
    """The chosen row was dropped under this many rows."""
    given = Signal(QMimeData, int)
    """Files were dropped under this many rows."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self._drop_at: int | None = None
        self.setAccessibleName("Running order")
        self.setItemDelegate(_RowPainter(self))
        self.setDragDropMode(QListWidget.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("LineList { background: transparent; border: none; outline: none; }")

    def present(self, rows: Sequence[Row], current: int) -> None:
        """Emits nothing, and keeps the scroll position."""
        self.rows = rows
        self.blockSignals(True)
        while self.count() > len(rows):
            self.takeItem(self.count() - 1)
        for index, row in enumerate(rows):
            item = self.item(index) or QListWidgetItem(self)
            item.setText(row.title)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, f"{row.summary} {row.level}".strip())
            flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
            flags |= Qt.ItemFlag.NoItemFlags if row.kind == "automatic" else Qt.ItemFlag.ItemIsDragEnabled
            item.setFlags(Qt.ItemFlag.NoItemFlags if row.kind == "heading" else flags)
        self.setCurrentRow(current)
        self.blockSignals(False)
        self.viewport().update()

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag, data = QDrag(self), QMimeData()
        data.setData(LINE_MIME_TYPE, b"chosen")
        drag.setMimeData(data)
        drag.exec(Qt.DropAction.CopyAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # This scrolls the list when the pointer is at its edge.
        super().dragMoveEvent(event)
        if event.mimeData().hasFormat(LINE_MIME_TYPE) or local_files(event.mimeData()):
            self._show_drop(self._rows_above(event.position().toPoint()))
            # A move would make a file manager delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.stopAutoScroll()
        self._show_drop(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        self._show_drop(None)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        count = self._rows_above(event.position().toPoint())
        if event.mimeData().hasFormat(LINE_MIME_TYPE):
            self.moved.emit(count)
        else:
            self.given.emit(event.mimeData(), count)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop_at is not None:
            top = self.visualItemRect(self.item(0)).top() + self._drop_at * ROW_HEIGHT
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(top - 2, 0), self.viewport().width(), 4, QColor(style.SKY))

    def _rows_above(self, point: QPoint) -> int:
        """Nothing can stand between a game and the standings that follow it."""
        count = round((point.y() - self.visualItemRect(self.item(0)).top()) / ROW_HEIGHT)
        count = max(0, min(count, len(self.rows)))
        while count < len(self.rows) and self.rows[count].kind == "automatic":
            count += 1
        return count

    def _show_drop(self, count: int | None) -> None:
        self._drop_at = count
        self.viewport().update()


class _RowPainter(QStyledItemDelegate):
    def __init__(self, owner: LineList) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, area = self._owner.rows[index.row()], inset(option.rect, 1, 2)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.kind == "heading":
            _write(painter, cut_bottom(area, 17), row.summary, 13, 400, style.DIM)
            _write(painter, cut_bottom(area, 18), row.title.upper(), 13, 600, style.ACCENT)
        else:
            is_chosen = option.state & QStyle.StateFlag.State_Selected
            edge = style.ACCENT if is_chosen else FILLS.get(row.kind, style.RAISED)
            painter.setPen(QPen(QColor(edge), 2 if is_chosen else 1))
            painter.setBrush(QColor(FILLS.get(row.kind, style.BACKGROUND)))
            painter.drawRoundedRect(area, 6, 6)
            _write(painter, cut_left(area, NUMBER_WIDTH), row.number, 14, 600, style.DIM, CENTRE)
            mark, colour = MARKS.get(row.level, ("", style.TEXT))
            _write(painter, cut_right(area, 28 if mark else 8), mark, 17, 700, colour, CENTRE)
            area = inset(area, 0, 3)
            _write(painter, cut_bottom(area, 17), row.summary, 13, 400, style.DIM)
            _write(painter, area, row.title, 15, 600, style.TEXT)
        painter.restore()


def _write(
    painter: QPainter, area: QRect, text: str, size: int, weight: int, colour: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    painter.setFont(style.font(size, weight))
    painter.setPen(QColor(colour))
    painter.drawText(area, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width()))
