"""Lays out a sheet whose clues name their cells. Order alone cannot give holes, or two columns with one title."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from msgspec import structs

from showctl.formats import Question
from showctl.formats.jeopardy.options import Options

Position = tuple[int, int]
UNTITLED = "Pot luck"


def position(cell: str) -> Position | None:
    """The column and row of a cell such as `C4`, from 0."""
    found = re.fullmatch(r"([A-Z])([1-9][0-9]?)", cell.strip().upper())
    return (ascii_uppercase.index(found[1]), int(found[2]) - 1) if found else None


def pinned_boards(questions: Sequence[Question], options: Options) -> Iterator[dict[str, Question]]:
    """Each round that has a clue, by cell."""
    for number, values in enumerate(options.values, 1):
        clues = [question for question in questions if (question.round or 1) == number]
        board = {
            f"{ascii_uppercase[column]}{row + 1}": structs.replace(
                clue, value=clue.value or values[row], category=clue.category or UNTITLED
            )
            for (column, row), clue in sorted(_placed(clues, options.categories, len(values)).items())
        }
        if board:
            yield board


def _placed(clues: Sequence[Question], width: int, height: int) -> dict[Position, Question]:
    """A clue that was added, copied or given another category in a spreadsheet goes to its category's first hole."""
    board: dict[Position, Question] = {}
    titles: dict[int, str] = {}
    loose = []
    for clue in clues:
        at, title = position(clue.cell), (clue.category or "").casefold()
        if at and (at[0] >= width or at[1] >= height):
            continue
        if at and at not in board and titles.setdefault(at[0], title) == title:
            board[at] = clue
        else:
            loose.append((title, clue))
    for title, clue in loose:
        columns = [column for column in sorted(titles) if titles[column] == title]
        columns = columns or [column for column in range(width) if column not in titles][:1]
        holes = ((column, row) for column in columns for row in range(height) if (column, row) not in board)
        if hole := next(holes, None):
            board[hole], titles[hole[0]] = clue, title
    return board
