"""Recognises a sheet in which no row may be skipped, even after a spreadsheet program has changed and saved it."""

from unicodedata import normalize

from showctl.content.sheets.cells import clean
from showctl.content.sheets.header import HEADER_ROWS, MAX_COLUMNS
from showctl.content.sheets.table import Table

QUESTIONS_TAB = "Questions"
EVERY_ROW = "Clue (every row)"
"""A header that does for a CSV file what our mark does for a workbook. Our other headers cannot, since people have
added headings and totals under them in released sheets."""
TOTALS = frozenset({"Total", "TOTAL", "Total:", "Totals"})


def has_our_header(table: Table) -> bool:
    tops = (
        normalize("NFKC", clean(cell[:200])).casefold()
        for row in table.rows[:HEADER_ROWS]
        for cell in row[:MAX_COLUMNS]
    )
    return not table.records and EVERY_ROW.casefold() in tops
