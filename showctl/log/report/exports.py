"""The report's rows as CSV, JSON Lines and a workbook. Names and answers stay text in each."""

import csv
import io
import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from showctl.content.sheets.workbook_writer import text_cell
from showctl.log.report.results import Results
from showctl.log.report.tables import TITLES, Cell, Row, columns, tables

WIDEST_COLUMN = 70
FORMULA_SIGNS = ("=", "+", "-", "@")


def as_json_lines(results: Results) -> bytes:
    return "".join(json.dumps(row, default=_stamp) + "\n" for row in _all_rows(results)).encode()


def as_csv(results: Results) -> bytes:
    """One table, so that any program can read it. Its first column gives each row's kind."""
    rows, text = list(_all_rows(results)), io.StringIO()
    writer = csv.DictWriter(text, columns(rows))
    writer.writeheader()
    writer.writerows({name: _csv_cell(cell) for name, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(results: Results) -> bytes:
    book = Workbook(write_only=True)
    for kind, rows in tables(results).items():
        if rows:
            _fill(book.create_sheet(TITLES[kind]), rows)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _all_rows(results: Results) -> Iterator[Row]:
    return ({"kind": kind, **row} for kind, rows in tables(results).items() for row in rows)


def _stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")


def _csv_cell(cell: Cell) -> object:
    if isinstance(cell, datetime):
        return _stamp(cell)
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_SIGNS) else cell


def _fill(tab: Any, rows: list[Row]) -> None:
    names = columns(rows)
    for number, name in enumerate(names, 1):
        longest = max(len(str(row.get(name, ""))) for row in rows[:500])
        tab.column_dimensions[get_column_letter(number)].width = min(max(longest, len(name) + 2) + 2, WIDEST_COLUMN)
    tab.freeze_panes = "A2"
    tab.auto_filter.ref = f"A1:{get_column_letter(len(names))}{len(rows) + 1}"
    header = [text_cell(tab, name) for name in names]
    for cell in header:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", start_color="14215C")
    tab.append(header)
    for row in rows:
        tab.append([_workbook_cell(tab, row.get(name)) for name in names])


def _workbook_cell(tab: Any, value: Cell) -> object:
    if isinstance(value, datetime):
        cell = WriteOnlyCell(tab, value.replace(tzinfo=None))
        cell.number_format = "yyyy-mm-dd hh:mm:ss.000"
        return cell
    if isinstance(value, str) and value:
        cell = text_cell(tab, value)
        cell.number_format = "@"
        return cell
    return None if value == "" else value
