"""A game's questions, laid out on its boards and in its lists. A document never changes, so undo keeps the old ones."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from showctl.content.sheets.cells import NO_CATEGORY, clean
from showctl.engine.outline import BoardShape, Outline, Pile
from showctl.engine.setup import Question

T = TypeVar("T")
PILES = -1
"""In place of a board's index, for a spot in the lists."""
HEAD = -1
"""In place of a row for a column's title, and of a column for a row's value. Both at once are the round itself."""
Others = tuple[tuple[str, str], ...]


class Spot(NamedTuple):
    board: int
    column: int
    row: int

    @property
    def holds_question(self) -> bool:
        return HEAD not in (self.column, self.row)

    @property
    def cell(self) -> str:
        return f"{ascii_uppercase[self.column]}{'' if self.row == HEAD else self.row + 1}"


class Entry(Struct, frozen=True):
    question: Question = Question("", "")
    others: Others = ()
    """Its text in the sheet's columns that are not ours, by header."""

    @property
    def written(self) -> bool:
        """Whether it has anything besides what its place gives it."""
        each = self.question
        texts = each.clue or each.response or each.notes or each.choices or each.accept or each.reject or each.id
        marks = each.daily_double or each.crowd
        return bool(texts or marks or each.media or each.answer_media or each.value or self.others)

    def but(self, **changes: Any) -> "Entry":
        return Entry(structs.replace(self.question, **changes), self.others)


EMPTY = Entry()


class Column(Struct, frozen=True):
    title: str
    cells: tuple[Entry, ...]
    """A clue here has no round, category or cell of its own, and a value only if that differs from its row's."""

    @property
    def is_empty(self) -> bool:
        return not self.title and not any(entry.written for entry in self.cells)


class Board(Struct, frozen=True):
    shape: BoardShape
    columns: tuple[Column, ...]


class Document(Struct, frozen=True):
    outline: Outline
    boards: tuple[Board, ...]
    piles: tuple[tuple[Entry, ...], ...]
    other_columns: tuple[str, ...] = ()

    @property
    def shapes(self) -> tuple[BoardShape, ...]:
        return tuple(board.shape for board in self.boards)

    @property
    def is_blank(self) -> bool:
        return next(self.rows(), None) is None

    @property
    def covered(self) -> Spot | None:
        """The clue that the Final stands on. With no Final written, it is played as that."""
        clues = [spot for spot in self.written() if spot.board != PILES]
        if not clues or not (cell := self.shapes[clues[-1].board].covered):
            return None
        return next((spot for spot in clues if (spot.board, spot.cell) == (clues[-1].board, cell)), clues[-1])

    @property
    def has_final(self) -> bool:
        piles = zip(self.outline.piles, self.piles, strict=True)
        return any(entry.written for pile, entries in piles if pile.round == "final" for entry in entries)

    def height(self, board: int, column: int) -> int:
        """How many spots a column has. A list ends in an empty one, unless it is full."""
        if board != PILES:
            return len(self.boards[board].shape.values)
        count, most = len(self.piles[column]), self.outline.piles[column].most
        return count + 1 if most is None else max(count, min(count + 1, most))

    def has(self, spot: Spot) -> bool:
        if spot.board >= len(self.boards):
            return False
        width = len(self.piles if spot.board == PILES else self.boards[spot.board].columns)
        return spot.column < width and spot.row < self.height(spot.board, spot.column)

    def title(self, spot: Spot) -> str:
        """The title of a spot's column."""
        columns = self.outline.piles if spot.board == PILES else self.boards[spot.board].columns
        return columns[spot.column].title

    def name(self, spot: Spot) -> str:
        """A spot in words, such as `Round 2, C4` or `Grade 3, question 2`."""
        if spot.board != PILES:
            return f"Round {spot.board + 1}, {spot.cell}"
        return self.title(spot) + ("" if self.outline.piles[spot.column].most == 1 else f", question {spot.row + 1}")

    def at(self, spot: Spot) -> Entry:
        cells = self.piles[spot.column] if spot.board == PILES else self.boards[spot.board].columns[spot.column].cells
        return cells[spot.row] if spot.row < len(cells) else EMPTY

    def lifted(self, spot: Spot) -> Entry:
        """The entry with its category, to be put somewhere else."""
        entry = self.at(spot)
        return entry if spot.board == PILES else entry.but(category=self.title(spot) or None, value=None)

    def played(self, spot: Spot) -> Question:
        """The question with all that its place gives it."""
        question = self._saved(spot).question
        value = question.value if spot.board == PILES else question.value or self.shapes[spot.board].values[spot.row]
        return structs.replace(question, value=value, place=self.name(spot))

    def spots(self) -> Iterator[Spot]:
        """Every spot for a question, in the order of the sheet."""
        widths = [*enumerate(len(board.columns) for board in self.boards), (PILES, len(self.piles))]
        for board, width in widths:
            for column in range(width):
                yield from (Spot(board, column, row) for row in range(self.height(board, column)))

    def written(self) -> Iterator[Spot]:
        return (spot for spot in self.spots() if self.at(spot).written)

    def rows(self) -> Iterator[Entry]:
        """The rows of the sheet. A title with no clue under it yet has a row of its own."""
        for spot in self.spots():
            entry = self.at(spot)
            if entry.written or entry.question.category:
                yield self._saved(spot)
            elif spot.board != PILES and spot.row == 0:
                column = self.boards[spot.board].columns[spot.column]
                if column.title and not any(each.written for each in column.cells):
                    yield self._saved(spot._replace(row=HEAD))

    def _saved(self, spot: Spot) -> Entry:
        entry = EMPTY if spot.row == HEAD else self.at(spot)
        if spot.board != PILES:
            return entry.but(round=spot.board + 1, category=self.title(spot) or None, cell=spot.cell)
        if self._is_off_the_boards(entry.question):
            return entry
        return _in_pile(entry, self.outline.piles[spot.column]).but(cell="")

    def _is_off_the_boards(self, question: Question) -> bool:
        """A clue whose cell the options have taken away keeps it, and returns there if they give it back."""
        if not (self.boards and isinstance(question.round, int) and question.cell[1:].isdecimal()):
            return False
        column, row = ascii_uppercase.find(question.cell[0]), int(question.cell[1:]) - 1
        return not self.has(Spot(question.round - 1, column, row))

    def put(self, spot: Spot, entry: Entry) -> "Document":
        """Puts an entry in place of whatever is there."""
        if spot.board == PILES:
            pile, entry = self.piles[spot.column], _in_pile(entry, self.outline.piles[spot.column])
            return self.with_pile(spot.column, replaced(pile, spot.row, entry))
        value, usual = entry.question.value, self.shapes[spot.board].values[spot.row]
        entry = entry.but(round=None, category=None, cell="", place="", value=None if value == usual else value)
        column = self.boards[spot.board].columns[spot.column]
        return self.with_column(spot, Column(column.title, replaced(column.cells, spot.row, entry)))

    def edit(self, spot: Spot, **fields: Any) -> "Document":
        """Changes fields of a question. Text is kept as a sheet will read it."""
        for name, value in fields.items():
            if name == "category":
                fields[name] = _category(value or "") or None
            elif isinstance(value, tuple):
                fields[name] = tuple(filter(None, map(one_line, value)))
            elif isinstance(value, str):
                fields[name] = clean(value)
        return self.put(spot, self.at(spot).but(**fields))

    def with_title(self, spot: Spot, title: str) -> "Document":
        return self.with_column(spot, Column(_category(title), self.boards[spot.board].columns[spot.column].cells))

    def with_column(self, spot: Spot, column: Column) -> "Document":
        board = self.boards[spot.board]
        return self.with_board(spot.board, Board(board.shape, replaced(board.columns, spot.column, column)))

    def with_board(self, index: int, board: Board) -> "Document":
        return structs.replace(self, boards=replaced(self.boards, index, board))

    def with_pile(self, index: int, entries: tuple[Entry, ...]) -> "Document":
        return structs.replace(self, piles=replaced(self.piles, index, entries))


def blank_column(shape: BoardShape) -> Column:
    return Column("", (EMPTY,) * len(shape.values))


def blank_document(outline: Outline) -> Document:
    boards = (Board(shape, (blank_column(shape),) * shape.columns) for shape in outline.boards)
    return Document(outline, tuple(boards), ((),) * len(outline.piles))


def pile_for(outline: Outline, question: Question) -> int:
    """The index of the list that a question belongs in."""
    by_round = (index for index, pile in enumerate(outline.piles) if pile.round and pile.round == question.round)
    by_grade = (index for index, pile in enumerate(outline.piles) if pile.grade and pile.grade == question.grade)
    return next(by_round, next(by_grade, len(outline.piles) - 1))


def _in_pile(entry: Entry, pile: Pile) -> Entry:
    if pile.round:
        value = entry.question.value if pile.round == "spare" else None
        return entry.but(round=pile.round, value=value, daily_double=False, place="")
    return entry.but(grade=pile.grade, round=None, place="") if pile.grade else entry.but(place="")


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _category(text: str) -> str:
    return "" if (line := one_line(text)) == NO_CATEGORY else line


def replaced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """The items with `new` in place of one of them."""
    return (*items[:index], *new, *items[index + 1 :])


def inserted(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return (*items[:index], *new, *items[index:])
