"""Recognises a sheet that showctl wrote, even after a spreadsheet program has changed and saved it."""

from showctl.content.sheets.cells import clean
from showctl.content.sheets.header import HEADER_ROWS, MAX_COLUMNS
from showctl.content.sheets.table import Table

QUESTIONS_TAB = "Questions"
OUR_HEADERS = frozenset({"Clue", "Media", "Notes"})
_WRITTEN_HEADERS = (OUR_HEADERS | {"Round", "Category", "Value", "Daily Double"}, OUR_HEADERS | {"Grade", "Subject"})
"""Every sheet that we write has all of one of these."""


def has_our_header(table: Table) -> bool:
    """Tells a CSV file, or a workbook whose properties were lost, by headers spelt exactly as we write them."""
    tops = ({clean(cell[:200]) for cell in row[:MAX_COLUMNS]} for row in table.rows[:HEADER_ROWS])
    return not table.records and any(names <= top for top in tops for names in _WRITTEN_HEADERS)
