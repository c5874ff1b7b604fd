"""Reads a sheet's rows for the editor and writes them back, with nothing left out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress, count, pairwise
from pathlib import Path

from msgspec import structs

from showctl.content.editing.document import Document, Entry, Others
from showctl.content.files import decode
from showctl.content.importers.question_file import read_into
from showctl.content.sheets import cells
from showctl.content.sheets.header import field_of, heading_key
from showctl.content.sheets.ids import MAX_ID_CHARACTERS
from showctl.content.sheets.own_sheets import EVERY_ROW, QUESTIONS_TAB
from showctl.content.sheets.read_as import ReadAs
from showctl.content.sheets.reading import Draft, Sheet
from showctl.content.sheets.sheet_writer import SEPARATORS, Cell, sheet_bytes
from showctl.content.sheets.text_table import read_text_table
from showctl.content.sheets.workbook import read_workbook
from showctl.errors import Unusable

MAX_EDITED_QUESTIONS = 5000
OUR_HEADERS = ({"Clue", "Media", "Notes"}, {EVERY_ROW, "Media", "Notes"})
OUR_TABS = ([""], [QUESTIONS_TAB, "Help"])
READERS: dict[str, Callable[[str], object]] = {
    "round": cells.read_round,
    "grade": cells.read_grade,
    "value": cells.read_value,
    "crowd": cells.read_yes,
    **dict.fromkeys(("media_start", "media_end", "answer_media_start", "answer_media_end"), cells.read_seconds),
    **dict.fromkeys(("media_layout", "answer_media_layout"), cells.read_layout),
}
UNREAD = "Unread "
"""Begins the header of a column for cells that meant nothing where they were."""


@dataclass
class Rows(Sheet):
    """Takes every row, however unfinished or faulty."""

    keeps_everything: bool = True
    entries: list[Entry] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Each entry's row."""
    other_columns: dict[str, None] = field(default_factory=dict)
    _ids: set[str] = field(default_factory=set)

    def add(self, draft: Draft) -> None:
        if len(self.entries) == MAX_EDITED_QUESTIONS:
            raise Unusable(
                f"{self.path.name} has over {MAX_EDITED_QUESTIONS:,} questions, which is more than one game can use. "
                "Start with empty questions, then import it and take what you need from the library."
            )
        others = [*draft.others, *self._unread(draft)]
        others += [(name, text) for name, text in (("Show", draft.show), ("Difficulty", draft.difficulty)) if text]
        # The checks on text are the editor's to show, on the cell.
        bare = structs.replace(draft, clue="-", response="-", notes="", choices=(), accept="", reject="")
        question = self._question(bare)
        for name in ("media", "answer_media"):
            if not getattr(question, name) and (text := getattr(draft, name)).casefold() not in cells.NOES:
                others.append((UNREAD + name.replace("_", " "), text))
        question = structs.replace(
            question,
            clue=draft.clue,
            response=draft.response,
            notes=draft.notes,
            choices=draft.choices,
            accept=cells.read_list(draft.accept),
            reject=cells.read_list(draft.reject),
            place="",
        )
        named = list(_named_apart(others))
        self.other_columns |= dict.fromkeys(name for name, _ in named)
        entry = Entry(question, tuple(sorted((name, text) for name, text in named if text.strip())))
        if entry.written or question.category:
            self.entries.append(entry)
            self.places.append(draft.place)

    def _unread(self, draft: Draft) -> Iterator[tuple[str, str]]:
        """Takes out of the draft each cell that cannot be understood."""
        faulty = []
        for name, read in READERS.items():
            try:
                read(getattr(draft, name))
            except ValueError:
                faulty.append(name)
        for media in ("media", "answer_media"):
            with suppress(ValueError):
                start, end = (cells.read_seconds(getattr(draft, f"{media}_{each}")) for each in ("start", "end"))
                if end is not None and end <= (start or 0):
                    faulty.append(f"{media}_end")
        if draft.id and (draft.id.casefold() in self._ids or len(draft.id) > MAX_ID_CHARACTERS):
            faulty.append("id")
        self._ids.add(draft.id.casefold())
        for name in faulty:
            yield UNREAD + name.replace("_", " "), getattr(draft, name)
            setattr(draft, name, "")


def read_rows(path: Path, folder: Path, read_as: ReadAs) -> Rows:
    rows = Rows(path, folder, read_as)
    read_into(rows)
    if not rows.ours:
        kept = [*(not _is_heading(entry, after) for entry, after in pairwise(rows.entries)), True]
        rows.entries, rows.places = list(compress(rows.entries, kept)), list(compress(rows.places, kept))
    return rows


def rows_bytes(path: Path, document: Document) -> bytes:
    """What the sheet at `path` must hold."""
    entries = list(document.rows())
    texts = [dict(entry.others) for entry in entries]
    names = dict.fromkeys([*document.other_columns, *(name for row in texts for name in row)])
    others = [(name, [_typed(row.get(name, "")) for row in texts]) for name in names]
    return sheet_bytes(path, [entry.question for entry in entries], others=others)


def is_our_sheet(path: Path, data: bytes) -> bool:
    """Whether a file has the form that we write, and nothing that writing it again would drop."""
    suffix = path.suffix.casefold()
    if suffix == ".xlsx":
        tables = read_workbook(data, path.name)
    else:
        tables = [read_text_table(decode(data, path.name), path.name)] if suffix in SEPARATORS else []
    if [table.tab for table in tables] not in OUR_TABS:
        return False
    return any(set(row) >= headers for row in tables[0].rows[:1] for headers in OUR_HEADERS)


def _is_heading(entry: Entry, after: Entry) -> bool:
    """A row with only a category, which the row below continues."""
    return not entry.written and entry.question.category == after.question.category


def _named_apart(others: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Gives each column a header of its own, which will not be taken for one of ours."""
    taken = set()
    for header, text in others:
        name = f"Other: {header}" if field_of(header) or len(heading_key(header)) == 1 else header
        if name in taken:
            name = next(each for number in count(2) if (each := f"{name} {number}") not in taken)
        taken.add(name)
        yield name, text


def _typed(text: str) -> Cell:
    """A whole number stays a number, so that a spreadsheet can still sum and sort its column."""
    return int(text) if text.isascii() and text.isdecimal() and text[0] != "0" and len(text) < 10 else text


def unread_cells(others: Others) -> Iterator[tuple[str, str]]:
    return ((name.removeprefix(UNREAD), text) for name, text in others if name.startswith(UNREAD))
