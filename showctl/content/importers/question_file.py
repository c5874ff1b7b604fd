"""Reads a question file of any kind and shape."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from showctl.content.files import MEGABYTE, decode, read_bytes
from showctl.content.importers import archive, grids, positions
from showctl.content.importers.jeopardylabs import jeopardylabs
from showctl.content.importers.json_bank import json_table
from showctl.content.importers.sigame import is_sigame, sigame
from showctl.content.importers.unread_kinds import refuse_by_ending, refuse_by_text
from showctl.content.sheets.cells import read_heading
from showctl.content.sheets.guessing import guess_columns
from showctl.content.sheets.header import HEADER_ROWS, Header, column_name, find_header, no_header
from showctl.content.sheets.ids import check_ids
from showctl.content.sheets.own_sheets import has_our_header
from showctl.content.sheets.proofing import repeated_titles
from showctl.content.sheets.question_list import QuestionList
from showctl.content.sheets.read_as import UNUSED, ReadAs, columns_remedy
from showctl.content.sheets.reading import Draft, Sheet, collector_paused
from showctl.content.sheets.side_by_side import stacked
from showctl.content.sheets.table import Table
from showctl.content.sheets.text_table import read_text_table
from showctl.content.sheets.workbook import COMPOUND, ZIP, read_workbook
from showctl.content.wording import listed
from showctl.errors import Unusable

MAX_SHEET_BYTES = 100 * MEGABYTE
MAX_WEB_PAGE_BYTES = 20 * MEGABYTE
TWIN = "_answers"
LISTS = (
    ("a bank of televised clues", archive.is_archive, archive.archive),
    ("a bank of televised clues", lambda listing: archive.is_season_bank(listing.header), archive.season_bank),
    ("a list with a row and a column for each clue", positions.has_coordinates, positions.by_coordinates),
    ("a Factile sheet", positions.is_factile, positions.factile),
    ("a howardchung/jeopardy file", positions.is_howardchung, positions.howardchung),
)
_PROSE_TAB = re.compile(r"help|how to|instruction|read ?me|notes|about|cover|rules|score", re.IGNORECASE)
_RESPONSE_TAB = re.compile(r"answers|responses", re.IGNORECASE)


def read_sheet(path: Path, *, show_folder: Path | None = None, **read_as: Any) -> Sheet:
    """Reads a question file. Raises `Unusable` if it cannot. Faults in its rows are the sheet's `problems`.

    `read_as` are the fields of `ReadAs`.
    """
    sheet = Sheet(path, show_folder, ReadAs(**read_as))
    read_into(sheet)
    if not sheet.questions and not sheet.dropped:
        raise Unusable(f"{path.name} has no questions. Add a row for each, below the header.")
    return sheet


@collector_paused()
def read_into(sheet: Sheet) -> None:
    """Adds each row of the sheet's file to it."""
    sheet.uses_ids = (sheet.read_as.columns or {}).get("id", UNUSED) != UNUSED
    for draft in _Reader(sheet).drafts():
        sheet.add(draft)
    check_ids(sheet)
    sheet.problems += repeated_titles(sheet)


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.mapping = sheet, sheet.read_as.columns or {}

    def drafts(self) -> Iterator[Draft]:
        if is_sigame(self.sheet.path):
            self.sheet.shape = "a SIGame pack"
            return sigame(self.sheet)
        content = self._load(self.sheet.path)
        if isinstance(content, str):
            self.sheet.shape = "a JeopardyLabs page"
            return jeopardylabs(content, self.sheet.path.name)
        tables = [table for table in content if not table.hidden] or content
        for table in content:
            if table.hidden and tables is not content:
                self.sheet.warn(table.name, "The tab is hidden, so it was left out. Unhide it to use it.")
        tables = [table if table.records or self._names_letters else stacked(table) for table in tables]
        for table in tables:
            table.ours = table.ours or has_our_header(table)
        self.sheet.ours = any(table.ours for table in tables)
        tables = tables or [Table(self.sheet.path.name, [])]
        self._keep_top(tables[0])
        headers = [find_header(table, self.mapping) for table in tables]
        if any(headers):
            self._keep_top(next(table for table, header in zip(tables, headers, strict=True) if header))
            return self._lists(tables, headers)
        return self._without_header(tables)

    @property
    def _names_letters(self) -> bool:
        return any(len(column) == 1 and column != UNUSED for column in self.mapping.values())

    def _keep_top(self, table: Table) -> None:
        self.sheet.top = replace(table, rows=table.rows[: 2 * HEADER_ROWS])

    def _load(self, path: Path) -> list[Table] | str:
        """Tables, or the text of a web page. Files are often misnamed, so this goes by what they hold."""
        refuse_by_ending(path)
        data = read_bytes(path, MAX_WEB_PAGE_BYTES if path.suffix.casefold() in (".html", ".htm") else MAX_SHEET_BYTES)
        if data.startswith((ZIP, COMPOUND)):
            return read_workbook(data, path.name)
        text = decode(data, path.name, self.sheet.read_as.encoding)
        del data
        refuse_by_text(path, text)
        if re.match(r"\s*<(?:!doctype|!--|html|head|body|div|\?xml)", text, re.IGNORECASE):
            return text
        if path.suffix.casefold() in (".json", ".jsonl") or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
            self.sheet.shape = "a JSON question file"
            return [json_table(text, path.name, self.sheet)]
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
            if archive.is_season_bank(header):
                archive.name_season_columns(header)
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
        # Columns that were kept from an imported file must not make our sheet look like that file.
        if listing.table.ours:
            return listing.drafts(**given)
        for shape, recognise, read in LISTS:
            if recognise(listing):
                self.sheet.shape = shape
                return read(listing)
        if "numbered" in listing.columns and listing.keying.numbers_first:
            self.sheet.shape = "a Kahoot or Blooket sheet"
        return listing.drafts(**given)

    def _without_header(self, tables: list[Table]) -> Iterator[Draft]:
        first, path = tables[0], self.sheet.path
        if self.mapping:
            raise no_header(first, self.mapping, {})
        for table in tables:
            if blocks := grids.jparty_blocks(table):
                self.sheet.shape, self.sheet.top = "a JParty grid", None
                return grids.jparty(table, blocks, self.sheet)
        if twin := self._twin(tables):
            self.sheet.shape, self.sheet.top = f"a grid, with its responses in {twin.name}", None
            return grids.twin_grids(first, twin, self.sheet)
        if path.stem.endswith(TWIN) and (clues := path.with_stem(path.stem.removesuffix(TWIN))).exists():
            raise Unusable(f"{path.name} holds only responses. Name {clues.name} instead, and both are read.")
        guess = None if first.records and len(first.rows) < 2 else guess_columns(first)
        if not (guess and not guess.has_header) and not first.records and (drafts := grids.both_in_a_cell(first)):
            self.sheet.shape, self.sheet.top = "a grid, with each response after its clue", None
            return iter(drafts)
        if guess is None:
            raise no_header(first, {}, {})
        if guess.has_header or first.records:
            names = {
                name: ",".join(first.cell(guess.first_row, column) or column_name(column) for column in columns)
                for name, columns in guess.columns.items()
            }
            self.sheet.header = Header(guess.first_row, guess.columns, list(first.rows[guess.first_row]))
            raise no_header(first, {}, names)
        by_letter = {name: ",".join(map(column_name, columns)) for name, columns in guess.columns.items()}
        reading = listed(f"{columns} the {name}" for name, columns in by_letter.items())
        self.sheet.warn(
            first.name,
            f"It has no header, so the columns were read as: {reading}. "
            f"If that is right, add a header, or {columns_remedy(**by_letter)}.",
        )
        first.rows[: guess.first_row] = [[]] * guess.first_row  # A title.
        return QuestionList(first, Header(-1, guess.columns), self.sheet).drafts()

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
