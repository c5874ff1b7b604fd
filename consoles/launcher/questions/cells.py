"""One tab of the editor as a table: a board with its values and titles, or lists side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from showctl.offline import HEAD, PILES, Document, Problem, Spot

Position = QModelIndex | QPersistentModelIndex
MAX_CELLS_COMPARED = 500
"""Past this, painting the cells that are in sight costs less than comparing them all."""


@dataclass(frozen=True)
class Tab:
    title: str
    board: int
    columns: tuple[int, ...]
    """A board's begin with `HEAD`, for its values."""

    def has(self, spot: Spot) -> bool:
        return spot.board == self.board and spot.column in self.columns


def tabs_of(document: Document) -> list[Tab]:
    tabs = [Tab(shape.title, index, (HEAD, *range(shape.columns))) for index, shape in enumerate(document.shapes)]
    piles = document.outline.piles
    for title in dict.fromkeys(pile.tab for pile in piles):
        tabs.append(Tab(title, PILES, tuple(index for index, pile in enumerate(piles) if pile.tab == title)))
    return tabs


@dataclass(frozen=True)
class Cell:
    kind: Literal["title", "value", "question", "empty", "none"]
    text: str = ""
    heading: str = ""
    response: str = ""
    tags: tuple[str, ...] = ()
    level: str = ""
    """Of its worst problem."""
    is_hint: bool = False
    is_dimmed: bool = False


class Cells(QAbstractTableModel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.tab, self._rows = document, tabs_of(document)[0], 0
        self.problems: dict[Spot, list[Problem]] = {}
        self.reused: dict[Spot, str] = {}
        """A word for each question that is a sample or has been aired."""
        self.matches: Sequence[Spot] | None = None
        self._shown: dict[Spot, Cell] = {}
        self.present(document, self.tab)

    def present(self, document: Document, tab: Tab) -> None:
        rows = 1 + max(document.height(tab.board, column) for column in tab.columns)
        reshaped = (tab.board, tab.columns, rows) != (self.tab.board, self.tab.columns, self._rows)
        if reshaped:
            self.beginResetModel()
        self.document, self.tab, self._rows, self._covered = document, tab, rows, document.covered
        if reshaped:
            self.endResetModel()
        self._tell_changes()

    def _tell_changes(self) -> None:
        """Names only the cells that look different, since painting them all would take most of a keystroke's time."""
        tab, before = self.tab, self._shown
        if self._rows * len(tab.columns) > MAX_CELLS_COMPARED:
            self._shown = {}
            self.dataChanged.emit(self.index(0, 0), self.index(self._rows - 1, len(tab.columns) - 1))
            return
        spots = (Spot(tab.board, column, row) for column in tab.columns for row in range(HEAD, self._rows - 1))
        self._shown = {spot: self.cell(spot) for spot in spots}
        for spot, cell in self._shown.items():
            if cell != before.get(spot):
                self.dataChanged.emit(self.index_of(spot), self.index_of(spot))

    def spot(self, index: Position) -> Spot:
        return Spot(self.tab.board, self.tab.columns[index.column()], index.row() - 1)

    def index_of(self, spot: Spot) -> QModelIndex:
        return self.index(spot.row + 1, self.tab.columns.index(spot.column))

    def cell(self, spot: Spot) -> Cell:
        document, problems = self.document, self.problems.get(spot)
        level, dimmed = problems[0].level if problems else "", self.matches is not None and spot not in self.matches
        if spot.column == HEAD:
            text = "Round" if spot.row == HEAD else f"{document.shapes[spot.board].values[spot.row]:,}"
            return Cell("value", text, is_hint=spot.row == HEAD)
        if spot.row == HEAD:
            title = document.title(spot)
            count = self._count(spot.column) if spot.board == PILES else ""
            return Cell("title", title or "Category", response=count, level=level, is_hint=not title, is_dimmed=dimmed)
        if not document.has(spot):
            return Cell("none")
        question, on_board = document.at(spot).question, spot.board != PILES
        covered = ("Not played" if document.has_final else "The Final",) if spot == self._covered else ()
        if not (document.at(spot).written or question.category):
            return Cell("empty", "" if on_board else "+  Add a question", level=level, is_dimmed=dimmed)
        media = question.media or question.answer_media
        tags = (
            "Daily Double" if question.daily_double else "",
            "Crowd" if question.crowd else "",
            f"{question.value:,}" if question.value and on_board else "",
            {"audio": "Sound"}.get(media.kind, media.kind.title()) if media else "",
            "Choices" if question.choices else "",
            self.reused.get(spot, ""),
        )
        heading = "" if on_board else question.category or ""
        shown = (*covered, *filter(None, tags))
        return Cell("question", question.clue, heading, question.response, shown, level, is_dimmed=dimmed)

    def _count(self, pile: int) -> str:
        count, wanted = (
            sum(each.written for each in self.document.piles[pile]),
            self.document.outline.piles[pile].wanted,
        )
        return f"{count} of {wanted}" if count < wanted else str(count) if count > 1 else ""

    def rowCount(self, parent: Position = QModelIndex()) -> int:  # noqa: B008 (Qt's own default)
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Position = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.tab.columns)

    def flags(self, index: Position) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        spot = self.spot(index)
        is_place = self.document.has(spot) and not (spot.board == PILES and spot.row == HEAD)
        usable = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
        return usable if is_place else Qt.ItemFlag.NoItemFlags

    def data(self, index: Position, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        spot = self.spot(index)
        cell, messages = self.cell(spot), [problem.message for problem in self.problems.get(spot, ())]
        text = "\n".join(filter(None, (cell.text, cell.response, *cell.tags, *messages)))
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{self.document.name(spot)}: {text or 'empty'}" if spot.holds_question else text
        return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if cell.kind == "question" or messages else None
