"""Adds, removes and reorders rounds, rows and columns. The clues of whatever is removed become spares."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from showctl.content.editing.document import (
    EMPTY,
    Board,
    Column,
    Document,
    Spot,
    blank_column,
    inserted,
    replaced,
)
from showctl.content.editing.moves import to_spares
from showctl.errors import Unusable
from showctl.protocol.commands import MAX_AMOUNT


def with_shape(document: Document, index: int, **changes: Any) -> Document:
    board = document.boards[index]
    return document.with_board(index, Board(structs.replace(board.shape, **changes), board.columns))


def add_column(document: Document, spot: Spot) -> Document:
    """Puts an empty column at a spot. An empty one at the board's end makes room for it."""
    board = document.boards[spot.board]
    columns = inserted(board.columns, spot.column, blank_column(board.shape))
    if spot.column < len(board.columns) and columns[-1].is_empty:
        columns = columns[:-1]
    _check_limit(len(columns), document.outline.max_columns, "A board", "categories")
    return _with_columns(document, spot.board, columns)


def remove_column(document: Document, spot: Spot) -> Document:
    """Other boards lose an empty last column too, since a format may keep all its boards one width."""
    columns = document.boards[spot.board].columns
    _check_not_last(len(columns), "category")
    document = _spared(document, (each for each in document.written() if each[:2] == spot[:2]))
    for index, board in enumerate(document.boards):
        if index == spot.board:
            document = _with_columns(document, index, replaced(columns, spot.column))
        elif len(board.columns) == len(columns) and board.columns[-1].is_empty:
            document = _with_columns(document, index, board.columns[:-1])
    return document


def move_column(document: Document, source: Spot, target: Spot) -> Document:
    """On its own board a category slides along. It changes places with one on another board."""
    columns = document.boards[source.board].columns
    if source.board == target.board:
        rest = replaced(columns, source.column)
        return _with_columns(document, source.board, inserted(rest, target.column, columns[source.column]))
    before = document
    for old, new in ((source, target), (target, source)):
        entries = [before.lifted(old._replace(row=row)) for row in range(before.height(old.board, old.column))]
        document = document.with_column(new, blank_column(before.shapes[new.board])).with_title(new, before.title(old))
        height = before.height(new.board, new.column)
        for row, entry in enumerate(entries[:height]):
            document = document.put(new._replace(row=row), entry)
        document = to_spares(document, entries[height:])
    return document


def add_row(document: Document, spot: Spot) -> Document:
    """Puts an empty row at a spot. The values stay in order, and gain one at the bottom."""
    board = document.boards[spot.board]
    values = board.shape.values
    _check_limit(len(values) + 1, document.outline.max_rows, "A board", "rows")
    step = values[-1] - values[-2] if len(values) > 1 else values[-1]
    shape = structs.replace(board.shape, values=(*values, min(values[-1] + max(step, 0), MAX_AMOUNT)))
    columns = (Column(column.title, inserted(column.cells, spot.row, EMPTY)) for column in board.columns)
    return document.with_board(spot.board, Board(shape, tuple(columns)))


def remove_row(document: Document, spot: Spot) -> Document:
    board = document.boards[spot.board]
    _check_not_last(len(board.shape.values), "row")
    document = _spared(document, (each for each in document.written() if each[::2] == spot[::2]))
    columns = (Column(column.title, replaced(column.cells, spot.row)) for column in board.columns)
    shape = structs.replace(board.shape, values=board.shape.values[:-1])
    return document.with_board(spot.board, Board(shape, tuple(columns)))


def set_row_value(document: Document, spot: Spot, value: int) -> Document:
    """Gives a whole row one value, in place of any that its clues had from a sheet."""
    document = with_shape(document, spot.board, values=replaced(document.shapes[spot.board].values, spot.row, value))
    for column in range(len(document.boards[spot.board].columns)):
        document = document.edit(spot._replace(column=column), value=None)
    return document


def add_round(document: Document) -> Document:
    """Adds a round like the last. Its values are the first round's, times its number."""
    number, last = len(document.boards) + 1, document.shapes[-1]
    _check_limit(number, document.outline.max_boards, "A game", "rounds")
    values = tuple(min(value * number, MAX_AMOUNT) for value in document.shapes[0].values)
    shape = structs.replace(last, title=f"Round {number}", values=values, origin=None)
    return document.with_board(number - 1, Board(shape, (blank_column(shape),) * shape.columns))


def remove_round(document: Document, spot: Spot) -> Document:
    _check_not_last(len(document.boards), "round")
    document = _spared(document, (each for each in document.written() if each.board == spot.board))
    return structs.replace(document, boards=replaced(document.boards, spot.board))


def toggle_daily_double(document: Document, spot: Spot) -> Document:
    """Marking one in a round that has none turns them on."""
    marked = not document.at(spot).question.daily_double
    if marked and not document.shapes[spot.board].daily_doubles:
        document = with_shape(document, spot.board, daily_doubles=1)
    return document.edit(spot, daily_double=marked)


def _with_columns(document: Document, index: int, columns: tuple[Column, ...]) -> Document:
    return document.with_board(index, Board(structs.replace(document.shapes[index], columns=len(columns)), columns))


def _spared(document: Document, spots: Iterable[Spot]) -> Document:
    return to_spares(document, [document.lifted(spot) for spot in spots])


def _check_limit(count: int, most: int, whole: str, parts: str) -> None:
    if count > most:
        raise Unusable(f"{whole} can have {most} {parts} at most.")


def _check_not_last(count: int, part: str) -> None:
    if count == 1:
        raise Unusable(f"The only {part} cannot be removed.")
