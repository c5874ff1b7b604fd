"""Reads a file as far as it can be read, for a user who will then correct its columns."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from showctl.content.importers.question_file import read_into
from showctl.content.sheets.header import MAX_COLUMNS, column_name
from showctl.content.sheets.read_as import UNUSED, Field, ReadAs
from showctl.content.sheets.reading import Sheet
from showctl.errors import Unusable

SEVERAL_COLUMNS = ("choices", "wrong_answers")


@dataclass(frozen=True)
class FileColumn:
    index: int
    top: str
    """Its header, or else its first cell."""
    example: str
    field: str


@dataclass(frozen=True)
class Tried:
    sheet: Sheet
    refusal: str
    columns: list[FileColumn]
    """None, for a kind of file that has no columns to correct."""
    has_header: bool

    def corrected(self, fields: Mapping[int, str], *, has_header: bool) -> dict[str, str]:
        """The `columns` that give each column this field, and no other."""
        tops = [column.top.casefold() for column in self.columns]
        named: dict[str, list[str]] = {column.field: [] for column in self.columns if column.field}
        for column in self.columns:
            if field := fields.get(column.index):
                by_name = has_header and len(column.top) > 1 and "," not in column.top
                unique = by_name and tops.count(column.top.casefold()) == 1
                named.setdefault(field, []).append(column.top if unique else column_name(column.index))
        return {field: ",".join(names) or UNUSED for field, names in named.items()}


def try_file(path: Path, read_as: ReadAs) -> Tried:
    sheet, refusal = Sheet(path, read_as=read_as), ""
    try:
        read_into(sheet)
    except Unusable as error:
        refusal = str(error)
    table, header = sheet.top, sheet.header
    if table is None or not (rows := [row for row in table.filled_rows() if sum(map(bool, table.rows[row])) > 1]):
        return Tried(sheet, refusal, [], has_header=False)
    has_header = header is None or header.row >= 0
    top = header.row if header and header.row >= 0 else rows[0]
    fields = {
        column: field
        for name, columns in (header.columns if header else {}).items()
        for column in columns
        if (field := "choices" if name == "numbered" else name) in get_args(Field)
    }
    columns = []
    for index in range(min(max(len(table.rows[row]) for row in rows), MAX_COLUMNS)):
        example = next(filter(None, (table.cell(row, index) for row in rows if row > top)), "")
        if table.cell(top, index) or example:
            columns.append(FileColumn(index, table.cell(top, index), example, fields.get(index, "")))
    return Tried(sheet, refusal, columns, has_header)
