"""The list of a replay's steps, which can be searched."""

from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTableView

from consoles import style
from consoles.layouts import column, row
from consoles.painting import clock_text
from showctl.protocol.replay import Chapter

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()


class _Chapters(QAbstractTableModel):
    shown: Sequence[Chapter] = ()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.shown)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 3

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        chapter = self.shown[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            label = f"◆ {chapter.label}" if chapter.correction else chapter.label
            return (clock_text(chapter.time), label, chapter.sender)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole:
            return QColor(style.DIM if index.column() != 1 else style.WARNING if chapter.correction else style.TEXT)
        return None


class Steps(QFrame):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._chapters: Sequence[Chapter] = ()
        self._seq, self._model = 0, _Chapters(self)
        self._search, self._corrections = QLineEdit(), style.button("◆ Corrections")
        self._search.setPlaceholderText("Find a name or a step")
        self._search.setClearButtonEnabled(True)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(self._search.clearFocus)
        self._search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._corrections.setCheckable(True)
        self._corrections.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._corrections.toggled.connect(self._filter)
        self._table = table = QTableView()
        table.setModel(self._model)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setStyleSheet(f"QTableView {{ background: {style.PANEL}; border: none; }}")
        table.verticalHeader().hide()
        table.horizontalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(0, 66)
        table.setColumnWidth(2, 96)
        table.clicked.connect(self._choose)
        self.setProperty("kind", "panel")
        self.setLayout(column(row(self._search, self._corrections), table, margin=10))

    def list_all(self, chapters: Sequence[Chapter]) -> None:
        self._chapters = chapters
        self._filter()

    def follow(self, seq: int) -> None:
        if seq != self._seq:
            self._seq = seq
            self._mark()

    def _filter(self) -> None:
        wanted, only = self._search.text().strip().casefold(), self._corrections.isChecked()
        self._model.beginResetModel()
        self._model.shown = [
            chapter
            for chapter in self._chapters
            if wanted in f"{chapter.label} {chapter.sender}".casefold() and (chapter.correction or not only)
        ]
        self._model.endResetModel()
        self._mark()

    def _mark(self) -> None:
        passed = bisect_right(self._model.shown, self._seq, key=lambda chapter: chapter.seq)
        index = self._model.index(passed - 1, 0)
        if not self._table.viewport().rect().contains(self._table.visualRect(index)):
            self._table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
        self._table.setCurrentIndex(index)

    def _choose(self, index: QModelIndex) -> None:
        self._search.clearFocus()
        self.chosen.emit(self._model.shown[index.row()].seq)
