"""Tells columns apart by what is in them, for a table whose header is missing or not understood."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from showctl.content.sheets.cells import is_value, small_number
from showctl.content.sheets.header import MAX_COLUMNS
from showctl.content.sheets.table import Table

SAMPLE_ROWS = 200
MIN_CLUE_CHARACTERS = 20


@dataclass(frozen=True)
class Guess:
    columns: dict[str, list[int]]
    first_row: int
    """The first below any title."""
    has_header: bool
    """That row is unlike the rest."""


def guess_columns(table: Table) -> Guess | None:
    """None unless the cells leave one likely reading."""
    filled = table.filled_rows()[: SAMPLE_ROWS + 1]
    cells = [[table.cell(row, column) for column in range(len(table.rows[row][:MAX_COLUMNS]))] for row in filled]
    titles = next((index for index, row in enumerate(cells) if sum(map(bool, row)) > 1), len(cells))
    if not (rows := cells[titles:]):
        return None
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    if (columns := _roles(rows)) and _is_like_the_rest(rows, columns):
        return Guess(columns, filled[titles], has_header=False)
    if len(rows) > 1 and (columns := _roles(rows[1:])):
        return Guess(columns, filled[titles], has_header=True)
    return None


def _roles(rows: list[list[str]]) -> dict[str, list[int]] | None:
    columns = {index: cells for index, cells in enumerate(zip(*rows, strict=True)) if _most(map(bool, cells), 0.1)}
    if len(columns) > 2 and _counts_rows(columns[first := min(columns)]):
        del columns[first]
    if len(order := list(columns)) == 4 and _most(map(is_value, columns[order[1]]), 0.9):
        return {name: [column] for name, column in zip(("category", "value", "clue", "response"), order, strict=True)}
    if (clue := _clue_column(columns)) is None:
        return None
    roles = {"clue": [clue]}
    for column in (each for each in order if each < clue):
        role = "value" if _most(map(is_value, columns[column]), 0.9) else "category"
        if roles.setdefault(role, [column]) != [column]:
            return None
    after = [column for column in order if column > clue]
    if len(after) == 1:
        return roles | {"response": after}
    # A column that always repeats one of the others is the right one of those choices.
    for column in (after[-1], after[0]) if len(after) > 2 else ():
        others = [each for each in after if each != column]
        if all(row[column] and row[column] in (row[each] for each in others) for row in rows):
            return roles | {"response": [column], "choices": others}
    return None


def _clue_column(columns: dict[int, tuple[str, ...]]) -> int | None:
    asking = [column for column, cells in columns.items() if _most(("?" in cell for cell in cells), 0.6)]
    lengths = {column: fmean(map(len, cells)) for column, cells in columns.items()}
    longest, *others = sorted(lengths, key=lengths.__getitem__, reverse=True) or [-1]
    if others and lengths[longest] >= max(MIN_CLUE_CHARACTERS, 2 * lengths[others[0]]):
        return longest
    return asking[0] if len(asking) == 1 else None


def _is_like_the_rest(rows: list[list[str]], columns: dict[str, list[int]]) -> bool:
    if "value" in columns:
        return is_value(rows[0][columns["value"][0]])
    clue = rows[0][columns["clue"][0]]
    return "?" in clue or len(clue) >= MIN_CLUE_CHARACTERS


def _counts_rows(cells: tuple[str, ...]) -> bool:
    numbers = [small_number(cell.rstrip(".)")) for cell in cells[:50]]
    return numbers[0] is not None and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _most(holds: Iterable[bool], share: float) -> bool:
    return fmean(holds) >= share
