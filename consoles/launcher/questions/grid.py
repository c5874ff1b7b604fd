"""The table of cells: choosing one, typing into it, and dragging to and from it."""

from pathlib import Path

import msgspec
from PySide6.QtCore import QItemSelectionModel, QMimeData, QModelIndex, Qt, Signal
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTableView

from consoles.launcher.library.hits import QUESTIONS_MIME_TYPE
from consoles.launcher.questions.cell_painter import CellPainter
from consoles.launcher.questions.cells import Cells, Position
from showctl.offline import HEAD, PILES, Spot

SPOT_MIME_TYPE = "application/x-showctl-spot"
VALUE_WIDTH, MIN_COLUMN_WIDTH = 56, 92
TITLE_HEIGHT, MIN_ROW_HEIGHT, MAX_ROW_HEIGHT, LIST_ROW_HEIGHT = 52, 70, 130, 98
OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2)
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Grid(QTableView):
    chosen = Signal(object)
    opened = Signal(str)
    """The user wants to type in the chosen cell, and has typed this already."""
    moved = Signal(object, object)
    """From one spot to another."""
    dropped = Signal(object, QMimeData)

    def __init__(self, cells: Cells) -> None:
        super().__init__()
        self.cells, self._painter = cells, CellPainter(cells)
        self._choosing = False
        self.setModel(cells)
        self.setItemDelegate(self._painter)
        self.setAccessibleName("Questions")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView { selection-background-color: transparent; }")
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        cells.modelReset.connect(self._fit)
        self.doubleClicked.connect(lambda: self.opened.emit(""))

    def choose(self, spot: Spot) -> None:
        """Marks a spot, and emits nothing."""
        self._choosing = True
        self.selectionModel().setCurrentIndex(
            self.cells.index_of(spot), QItemSelectionModel.SelectionFlag.ClearAndSelect
        )
        self._choosing = False

    def currentChanged(self, current: Position, previous: Position) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._choosing:
            self.chosen.emit(self.cells.spot(current))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, current = Qt.Key(event.key()), self.currentIndex()
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            across, down = ARROWS[key]
            if (target := current.sibling(current.row() + down, current.column() + across)).flags():
                self.moved.emit(self.cells.spot(current), self.cells.spot(target))
        elif key in (*OPENING_KEYS, Qt.Key.Key_Tab):
            self.opened.emit("")
        elif event.text().strip() and event.text().isprintable():
            self.opened.emit(event.text())
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes into the chosen cell's fields, and not through the buttons on the way."""
        return False if forwards else super().focusNextPrevChild(forwards)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def drag_data(self, spot: Spot) -> QMimeData:
        data = QMimeData()
        data.setData(SPOT_MIME_TYPE, msgspec.json.encode(spot))
        return data

    def startDrag(self, actions: Qt.DropAction) -> None:
        if (spot := self.cells.spot(self.currentIndex())).column != HEAD:
            drag = QDrag(self)
            drag.setMimeData(self.drag_data(spot))
            drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
            drag.exec(Qt.DropAction.MoveAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        ours = data.hasFormat(SPOT_MIME_TYPE) or data.hasFormat(QUESTIONS_MIME_TYPE)
        event.setAccepted(ours or data.hasText() or data.hasImage() or bool(local_files(data)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # It scrolls at the edges.
        target = self._target(event)
        self._show_target(self.cells.index_of(target) if target else None)
        event.setAccepted(target is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show_target(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._show_target(None)
        self.stopAutoScroll()
        if (target := self._target(event)) is None:
            return
        event.accept()
        if source := _dragged_spot(event.mimeData()):
            self.moved.emit(source, target)
        else:
            self.dropped.emit(target, event.mimeData())

    def _target(self, event: QDropEvent) -> Spot | None:
        """A category lands on a title, and a question on a cell or at the end of a list."""
        index = self.indexAt(event.position().toPoint())
        if not index.isValid():
            index = self.cells.index(self.cells.rowCount() - 1, self.columnAt(round(event.position().x())))
        if not index.isValid() or (spot := self.cells.spot(index)).column == HEAD:
            return None
        source, last = _dragged_spot(event.mimeData()), self.cells.document.height(spot.board, spot.column) - 1
        if source and source.row == HEAD:
            return None if spot.board == PILES else spot._replace(row=HEAD)
        return spot._replace(row=min(max(spot.row, 0), last)) if source or spot.board == PILES else spot

    def _show_target(self, index: QModelIndex | None) -> None:
        self._painter.drop_target = index
        self.viewport().update()

    def _fit(self) -> None:
        """Boards fill the room, as they do on air. Lists scroll."""
        tab, room, rows = self.cells.tab, self.viewport().size(), self.cells.rowCount() - 1
        on_board = tab.board != PILES
        width = (room.width() - (VALUE_WIDTH if on_board else 0)) // (len(tab.columns) - on_board)
        for position, column in enumerate(tab.columns):
            self.setColumnWidth(position, VALUE_WIDTH if column == HEAD else max(width, MIN_COLUMN_WIDTH))
        height = min(max((room.height() - TITLE_HEIGHT) // rows, MIN_ROW_HEIGHT), MAX_ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(height if on_board else LIST_ROW_HEIGHT)
        self.setRowHeight(0, TITLE_HEIGHT)


def _dragged_spot(data: QMimeData) -> Spot | None:
    if not data.hasFormat(SPOT_MIME_TYPE):
        return None
    return msgspec.json.decode(bytes(data.data(SPOT_MIME_TYPE).data()), type=Spot)
