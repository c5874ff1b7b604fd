"""Reads the tabs of an xlsx, xls or ods workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import cast

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from showctl.content.files import MEGABYTE
from showctl.content.sheets.header import column_index
from showctl.content.sheets.number_formats import read_cell
from showctl.content.sheets.own_sheets import QUESTIONS_TAB
from showctl.content.sheets.raised_text import with_scripts_as_characters
from showctl.content.sheets.table import Table, check_size
from showctl.errors import Unusable

ZIP, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_FORMATTED_BYTES = 3 * MEGABYTE
"""Number formats are slow to read, so a bank with more cell data than this goes without."""

VERSION_MARK = "showctl save "
"""Begins the comment in the properties of a workbook that we wrote."""
Patterns = dict[tuple[str, int, int], str]


def read_workbook(data: bytes, name: str) -> list[Table]:
    try:
        small_xlsx = data.startswith(ZIP) and 0 < _measure(data, name) <= MAX_FORMATTED_BYTES
        data = with_scripts_as_characters(data) if data.startswith(ZIP) else data
        tables = list(_tables(data, name, _patterns(data) if small_xlsx else None))
        is_marked = bool(version_of(data))
    except (Unusable, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine is no Exception.
        raise Unusable(
            f"{name} is damaged, has a password or is not a spreadsheet ({error}). "
            "Open it, and save or export it again as .xlsx or .csv, with no password."
        ) from None
    for table in tables:
        table.ours = is_marked and table.tab == QUESTIONS_TAB
    if len(tables) == 1:
        tables[0].tab = ""
    return tables


def version_of(data: bytes) -> str:
    """The mark that a workbook got when we saved it. Spreadsheet programs keep it, among its properties."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(data)) as book:
        if found := re.search(rf"{VERSION_MARK}(\w+)".encode(), book.read("docProps/core.xml")):
            return found[1].decode()
    return ""


def _measure(data: bytes, name: str) -> int:
    """The size of an xlsx file's tabs. calamine would ask for gigabytes to reach one stray, distant cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Unusable(f"{name} unpacks to over the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. Split it.")
        tabs = [part for part in archive.infolist() if re.search(r"worksheets/[^/]+\.xml$", part.filename)]
        for part in tabs:
            _check_xlsx_tab(archive.read(part), name)
        if "content.xml" in archive.namelist():
            for tab in archive.read("content.xml").split(b"</table:table>"):
                _check_ods_tab(tab, name)
    return sum(part.file_size for part in tabs)


def _check_xlsx_tab(xml: bytes, name: str) -> None:
    """Refuses a tab that is too large. A cell that is formatted but empty has no end tag, and does not count."""
    far = set(re.findall(rb' r="([A-Z]{2,3})\d+"[^>/]*>', xml))
    width = max((column_index(letters.decode()) + 1 for letters in far), default=0)
    end = max(xml.rfind(b"</c>"), xml.rfind(b"</x:c>"), 0)
    last = re.compile(rb' r="[A-Z]+(\d{1,9})').match(xml, xml.rfind(b' r="', 0, end))
    height = int(last[1]) if last else 0
    check_size(name, height, height * width)


def _check_ods_tab(xml: bytes, name: str) -> None:
    """Refuses a tab that is too large. Runs are stored as counts, and those after the last value do not matter."""
    rows = xml.split(b"<table:table-row")[1:]
    while rows and b"value-type" not in rows[-1]:
        rows.pop()
    height = width = 0
    for row in rows:
        height += 1 + _repeats(row, b"rows")
        if b"columns-repeated" in row and (last := row.rfind(b"value-type")) >= 0:
            filled = row[: row.find(b">", last)]
            width = max(width, filled.count(b"<table:table-cell") + _repeats(filled, b"columns"))
    check_size(name, height, height * width)


def _repeats(xml: bytes, what: bytes) -> int:
    return sum(int(count) - 1 for count in re.findall(what + rb'-repeated="(\d{1,12})', xml))


def _patterns(data: bytes) -> Patterns | None:
    """The formats of number and date cells, which calamine does not give."""
    import openpyxl  # Slow to import, and most sheets do without.

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            patterns: Patterns = {}
            for tab in book.worksheets:
                tab.reset_dimensions()
                for row, cells in enumerate(tab.iter_rows()):
                    for column, cell in enumerate(cells):
                        if cell.value is not None and not isinstance(cell.value, str):
                            patterns[tab.title, row, column] = cell.number_format
            return patterns
    except Exception:  # openpyxl is the stricter reader. Without formats, doubtful cells get a warning.
        return None


def _tables(data: bytes, name: str, patterns: Patterns | None) -> Iterator[Table]:
    rows = cells = 0
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for tab in book.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            if not sheet.end:
                continue
            rows, cells = rows + sheet.end[0] + 1, cells + (sheet.end[0] + 1) * (sheet.end[1] + 1)
            check_size(name, rows, cells)
            table = Table(name, [], tab.name, hidden=tab.visible != SheetVisibleEnum.Visible)
            for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
                for column, value in enumerate(values):
                    if not isinstance(value, str):
                        pattern = patterns.get((tab.name, row, column)) if patterns else None
                        values[column], why = read_cell(value, pattern)
                        if why:
                            table.doubts[row, column] = why
                table.rows.append(cast("list[str]", values))
            yield table
