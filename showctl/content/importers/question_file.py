"""Reads a question file of any kind and shape."""

import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile
from pathlib import Path

from showctl.content.files import MEGABYTE, decode, read_bytes
from showctl.content.importers import archive, grids, positions
from showctl.content.importers.jeopardylabs import jeopardylabs
from showctl.content.importers.json_bank import json_table
from showctl.content.sheets.cells import is_value, read_heading
from showctl.content.sheets.header import Header, find_header, no_header
from showctl.content.sheets.ids import check_ids
from showctl.content.sheets.question_list import QuestionList
from showctl.content.sheets.reading import Draft, Sheet, collector_paused
from showctl.content.sheets.table import Table
from showctl.content.sheets.text_table import read_text_table
from showctl.content.sheets.workbook import COMPOUND, ZIP, read_workbook
from showctl.content.wording import quoted
from showctl.errors import Unusable

MAX_SHEET_BYTES = 100 * MEGABYTE
MAX_WEB_PAGE_BYTES = 20 * MEGABYTE
TWIN = "_answers"
LISTS = (
    ("a bank of televised clues", archive.is_archive, archive.archive),
    ("a Factile sheet", positions.is_factile, positions.factile),
    ("a howardchung/jeopardy file", positions.is_howardchung, positions.howardchung),
)
_PROSE_TAB = re.compile(r"help|how to|instruction|read ?me|notes|about|cover|rules|score", re.IGNORECASE)
_RESPONSE_TAB = re.compile(r"answers|responses", re.IGNORECASE)


def read_sheet(
    path: Path,
    *,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    show_folder: Path | None = None,
) -> Sheet:
    """Reads a question file. Raises `Unusable` if it cannot. Faults in its rows are the sheet's `problems`."""
    sheet = Sheet(path, show_folder, uses_ids="id" in (columns or {}))
    with collector_paused():
        read_into(sheet, encoding, columns or {})
        check_ids(sheet)
    if not sheet.questions and not sheet.dropped:
        raise Unusable(f"{path.name} has no questions. Add a row for each, below the header.")
    return sheet


def read_into(sheet: Sheet, encoding: str | None, columns: Mapping[str, str]) -> None:
    """Adds each row of the sheet's file to it."""
    for draft in _Reader(sheet, encoding, columns).drafts():
        sheet.add(draft)


class _Reader:
    def __init__(self, sheet: Sheet, encoding: str | None, mapping: Mapping[str, str]) -> None:
        self.sheet, self.encoding, self.mapping = sheet, encoding, mapping

    def drafts(self) -> Iterator[Draft]:
        content = self._load(self.sheet.path)
        if isinstance(content, str):
            self.sheet.shape = "a JeopardyLabs page"
            return jeopardylabs(content, self.sheet.path.name)
        tables = [table for table in content if not table.hidden] or content
        for table in content:
            if table.hidden and tables is not content:
                self.sheet.warn(table.name, "The tab is hidden, so it was left out. Unhide it to use it.")
        headers = [find_header(table, self.mapping) for table in tables]
        if any(headers):
            return self._lists(tables, headers)
        return self._without_header(tables or [Table(self.sheet.path.name, [])])

    def _load(self, path: Path) -> list[Table] | str:
        """Tables, or the text of a web page. Files are often misnamed, so this goes by what they hold."""
        data = read_bytes(path, MAX_WEB_PAGE_BYTES if path.suffix.casefold() in (".html", ".htm") else MAX_SHEET_BYTES)
        if data.startswith((ZIP, COMPOUND)):
            return read_workbook(data, path.name)
        text = decode(data, path.name, self.encoding)
        del data
        if text.startswith(("%PDF", "{\\rtf")) or text.count("\0", 0, 200) > 10:
            raise Unusable(f"{path.name} is not a spreadsheet or plain text. Save it as .xlsx, or .csv in UTF-8.")
        if re.match(r"\s*<(?:!doctype|!--|html|head|body|div|\?xml)", text, re.IGNORECASE):
            return text
        if path.suffix.casefold() == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
            self.sheet.shape = "a JSON question file"
            return [json_table(text, path.name, self.mapping)]
        return [read_text_table(text, path.name)]

    def _lists(self, tables: list[Table], headers: list[Header | None]) -> Iterator[Draft]:
        several = sum(map(bool, headers)) > 1
        rounds = 0
        for table, header in zip(tables, headers, strict=True):
            if header is None:
                if not _PROSE_TAB.search(table.tab):
                    message = "The tab has no `clue` and `response` header, so it was left out. Add one to use it."
                    self.sheet.warn(table.name, message)
                continue
            listing = QuestionList(table, header, self.sheet)
            given = {}
            if several and (heading := read_heading(table.tab)):
                given = dict([heading])
            elif several and "category" not in listing.columns:
                given = {"category": table.tab}
            elif several and not listing.columns.keys() & {"round", "grade"}:
                given = {"round": str(rounds + 1)}
                self.sheet.warn(table.name, f"The tab was read as round {rounds + 1}. Name it after its round.")
            elif header.row > 0 and (heading := _title_heading(table, header)):
                given = dict([heading])
            if "round" in given:
                rounds += 1
            yield from self._list(listing, given)

    def _list(self, listing: QuestionList, given: dict[str, str]) -> Iterator[Draft]:
        for shape, recognise, read in LISTS:
            if recognise(listing):
                self.sheet.shape = shape
                return read(listing)
        if listing.numbered:
            self.sheet.shape = "a Kahoot or Blooket sheet"
        return listing.drafts(**given)

    def _without_header(self, tables: list[Table]) -> Iterator[Draft]:
        first, path = tables[0], self.sheet.path
        if self.mapping:
            raise no_header(first, self.mapping)
        for table in tables:
            if blocks := grids.jparty_blocks(table):
                self.sheet.shape = "a JParty grid"
                return grids.jparty(table, blocks, self.sheet)
        if twin := self._twin(tables):
            self.sheet.shape = f"a grid, with its responses in {twin.name}"
            return grids.twin_grids(first, twin, self.sheet)
        if path.stem.endswith(TWIN) and (clues := path.with_stem(path.stem.removesuffix(TWIN))).exists():
            raise Unusable(f"{path.name} holds only responses. Name {clues.name} instead, and both are read.")
        rows = list(dropwhile(lambda row: not first.cell(row, 3), first.filled_rows()))
        if rows and not any(first.cell(row, 2) for row in range(rows[0])) and _is_bank(first, rows):
            self.sheet.warn(
                first.place(rows[0]),
                "There is no header, so the columns were read as category, value, clue and response, with "
                f"{quoted(first.cell(rows[0], 2))} as the first clue. Add a header row to confirm or change that.",
            )
            first.rows[: rows[0]] = [[]] * rows[0]  # A title.
            header = Header(-1, {"category": [0], "value": [1], "clue": [2], "response": [3]})
            return QuestionList(first, header, self.sheet).drafts()
        raise no_header(first, self.mapping)

    def _twin(self, tables: list[Table]) -> Table | None:
        path = self.sheet.path.with_stem(self.sheet.path.stem + TWIN)
        if len(tables) == 2 and _RESPONSE_TAB.search(tables[1].tab):
            return tables[1]
        content = self._load(path) if path.is_file() else None
        return content[0] if content and isinstance(content, list) else None


def _title_heading(table: Table, header: Header) -> tuple[str, str] | None:
    """The round or grade named above the header, as by `Round 1` but not by `Jeopardy!` or `Final`."""
    above = [text for row in table.rows[: header.row] if (text := " ".join(" ".join(row).split()))]
    return read_heading(above[-1]) if above and re.search(r"(?i)round|grade", above[-1]) else None


def _is_bank(table: Table, rows: list[int]) -> bool:
    valued = [is_value(table.cell(row, 1)) and not table.cell(row, 4) for row in rows[:200]]
    return valued[0] and sum(valued) >= 0.9 * len(valued)
