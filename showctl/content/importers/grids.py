"""Sheets that are laid out like the board, with categories across the top."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from showctl.content.sheets.cells import is_value
from showctl.content.sheets.header import MAX_COLUMNS, column_index, column_name
from showctl.content.sheets.reading import Draft, Sheet
from showctl.content.sheets.table import Table
from showctl.errors import Unusable

JPARTY_CATEGORIES = 6
JPARTY_ROUND_ROWS = 13
MIN_DIVIDED_SHARE = 0.75
_DIVIDERS = [re.compile(each) for each in (r"(?i)\b(?:answer|a):", r"\|+", ";", "::", r"\n", " [-–—=/] ", r"(?<=\?) ")]
_ADDRESSES = re.compile(r"[A-Z]\d{1,3}(?:[ ,;]+[A-Z]\d{1,3})*[ ,;]*")


@dataclass
class Block:
    """A row of categories, and the rows below it that begin with a value."""

    top: int
    rows: list[int] = field(default_factory=list)


def jparty_blocks(table: Table) -> list[Block]:
    """Blocks of clues, each followed by its responses. None, if this is no such grid."""
    blocks = [Block(-1)]
    for row in table.filled_rows():
        if is_value(table.cell(row, 0)):
            blocks[-1].rows.append(row)
        else:
            blocks.append(Block(row))
    blocks = [block for block in blocks if block.rows and block.top >= 0]
    values = [[table.cell(row, 0) for row in block.rows] for block in blocks]
    return blocks if values[::2] == values[1::2] else []


def jparty(table: Table, blocks: list[Block], sheet: Sheet) -> Iterator[Draft]:
    for number, (clues, responses) in enumerate(zip(blocks[::2], blocks[1::2], strict=True), 1):
        titles = [table.cell(clues.top, column) for column in range(len(table.rows[clues.top][:MAX_COLUMNS]))]
        # Past the template's six categories stand its instructions, which the responses do not repeat.
        ends = (
            column
            for column, title in enumerate(titles)
            if column > JPARTY_CATEGORIES and not (title and title == table.cell(responses.top, column))
        )
        columns = range(1, next(ends, len(titles)))
        marks = {
            _marked_cell(address, number, clues, table, sheet)
            for column, cell in enumerate(titles)
            if column not in columns and _ADDRESSES.fullmatch(cell.upper())
            for address in re.findall(r"\w+", cell.upper())
        }
        _warn_of_long_rows(table, [clues.top, *clues.rows, *responses.rows], sheet)
        for column in columns:
            for row, below in zip(clues.rows, responses.rows, strict=True):
                draft = _draft(table, row, column, table.cell(below, column), titles[column])
                draft.round, draft.value = str(number), table.cell(row, 0)
                if draft.clue or draft.response:
                    draft.daily_double = "yes" if (row, column) in marks else ""
                    marks.discard((row, column))
                    yield draft
        for row, column in sorted(marks):
            address = f"{column_name(column)}{row + 1}"
            sheet.warn(table.place(clues.top), f"The Daily Double {address} is on no clue. Correct its cell.")
    for row in range(blocks[-1].rows[-1] + 1, len(table.rows)):
        label, category, clue, response = (table.cell(row, column) for column in range(4))
        if label.casefold().startswith("final") and (clue or response):
            yield Draft(table.place(row), clue, response, "final", category)


def _marked_cell(address: str, number: int, clues: Block, table: Table, sheet: Sheet) -> tuple[int, int]:
    """The cell that an address names. It still counts the template's rows after others were inserted above."""
    written, column = int(address[1:]) - 1, column_index(address[0])
    position = written - (number - 1) * JPARTY_ROUND_ROWS - 1
    row = clues.rows[position] if 0 <= position < len(clues.rows) else written
    if row != written and written in clues.rows:
        sheet.warn(
            table.place(clues.top),
            f"The grid has moved from the template's rows, so the Daily Double {address} was taken to have moved "
            f"with it, to {address[0]}{row + 1}. If it has not, delete the added rows and correct the address.",
        )
    return row, column


def twin_grids(clues: Table, responses: Table, sheet: Sheet) -> Iterator[Draft]:
    """One grid of clues and another of their responses, matched by position."""
    rows, others = _grid_rows(clues), _grid_rows(responses)
    if len(rows) != len(others) or not rows:
        raise Unusable(
            f"{clues.name} has {len(rows)} rows, but its responses in {responses.name} have {len(others)}. "
            "Give both the same categories and rows."
        )
    _warn_of_long_rows(clues, rows, sheet)
    _warn_of_long_rows(responses, others, sheet)
    valued = all(is_value(clues.cell(row, 0)) for row in rows[1:])
    for column in range(valued, len(clues.rows[rows[0]][:MAX_COLUMNS])):
        title, twin = clues.cell(rows[0], column), responses.cell(others[0], column)
        if title.casefold() != twin.casefold():
            sheet.warn(responses.place(others[0]), f"Column {column_name(column)} is not headed '{title}'. Check it.")
        for row, other in zip(rows[1:], others[1:], strict=True):
            draft = _draft(clues, row, column, responses.cell(other, column), title)
            draft.value = clues.cell(row, 0) if valued else ""
            if draft.clue or draft.response:
                yield draft


def both_in_a_cell(table: Table) -> list[Draft]:
    """A grid whose cells have a clue, a divider and the response. Empty if this is no such grid."""
    if len(rows := _grid_rows(table)) < 2:
        return []
    valued = all(is_value(table.cell(row, 0)) for row in rows[1:])
    columns = range(valued, len(table.rows[rows[0]][:MAX_COLUMNS]))
    filled = [(row, column) for column in columns for row in rows[1:] if table.cell(row, column)]
    for divider in _DIVIDERS:
        divided = sum(len(divider.split(table.cell(*at))) == 2 for at in filled)
        if divided >= MIN_DIVIDED_SHARE * len(filled):
            drafts = []
            for row, column in filled:
                clue, response = [*divider.split(table.cell(row, column), 1), ""][:2]
                drafts.append(draft := _draft(table, row, column, response.strip(), table.cell(rows[0], column)))
                draft.clue, draft.value = clue.strip(), table.cell(row, 0) if valued else ""
            return drafts
    return []


def _grid_rows(table: Table) -> list[int]:
    """The rows from the categories down. A title above them has only one cell."""
    rows = table.filled_rows()
    top = next((row for row in rows if sum(bool(cell.strip()) for cell in table.rows[row]) > 1), 0)
    return [row for row in rows if row >= top]


def _draft(table: Table, row: int, column: int, response: str, category: str) -> Draft:
    place = f"{table.place(row)} column {column_name(column)}"
    return Draft(place, table.cell(row, column), response, category=category)


def _warn_of_long_rows(table: Table, rows: list[int], sheet: Sheet) -> None:
    width = len(table.rows[rows[0]])
    for row in rows:
        if "".join(table.rows[row][width:]).strip():
            sheet.warn(
                table.place(row),
                f"The row has {len(table.rows[row])} cells for {width} columns, so some clues will have the wrong "
                "response. Put quotes around text that holds a comma.",
            )
