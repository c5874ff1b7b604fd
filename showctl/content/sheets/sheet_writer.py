"""Writes questions as our sheet. Their text stays text, whatever it looks like."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from showctl.content.files import write_bytes
from showctl.content.media.files import relative_path
from showctl.content.sheets.answer_keys import IN_WORDS, looks_like_key
from showctl.content.sheets.cells import NO_CATEGORY, write_list
from showctl.content.sheets.own_sheets import EVERY_ROW, TOTALS
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.protocol.panels import Media

SEPARATORS = {".csv": ",", ".tsv": "\t"}
LAYOUTS = {True: "full screen", False: "beside", None: ""}
Cell = str | int | None
Column = tuple[str, Sequence[Cell]]
_FORMULA = re.compile(r"(?!-[\d.]+\Z)'*[=+\-@]")


def check_kind(path: Path) -> None:
    if path.suffix.casefold() not in (".xlsx", *SEPARATORS):
        raise Unusable(f"{path} cannot be written as a sheet. End its name with .xlsx, .csv or .tsv.")


def write_sheet(path: Path, questions: Sequence[Question], *, shows: Sequence[str] = ()) -> Path | None:
    """Writes the sheet, and returns where a file that was in the way has been moved to."""
    return write_bytes(path, sheet_bytes(path, questions, shows=shows))


def sheet_bytes(
    path: Path, questions: Sequence[Question], *, shows: Sequence[str] = (), others: Sequence[Column] = ()
) -> bytes:
    """What a sheet at `path` would hold. `others` are further columns, each with a cell for every question."""
    check_kind(path)
    columns = [*_columns(questions, shows, path.absolute().parent), *others]
    header, rows = [name for name, _ in columns], list(zip(*(cells for _, cells in columns), strict=True))
    if path.suffix.casefold() == ".xlsx":
        from showctl.content.sheets.workbook_writer import workbook  # openpyxl is slow to import.

        return workbook(header, rows)
    if others or _may_be_skipped(questions, header):
        header[header.index("Clue")] = EVERY_ROW
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATORS[path.suffix.casefold()])
    writer.writerows(map(_guarded, row) for row in (header, *rows))
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _may_be_skipped(questions: Sequence[Question], header: Sequence[str]) -> bool:
    """Whether, in anybody else's sheet, one would be taken for a heading, a repeated header or a row of totals."""
    titles = {name.casefold() for name in header}
    return any(
        not (each.clue and each.response) or each.clue in TOTALS or each.clue.casefold() in titles for each in questions
    )


def _guarded(cell: Cell) -> Cell:
    """Keeps a spreadsheet from running a CSV cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _columns(questions: Sequence[Question], shows: Sequence[str], folder: Path) -> Iterator[Column]:
    graded = any(question.grade for question in questions)
    if shows:
        yield "Show", shows
    if not graded or any(question.round for question in questions):
        yield "Round", _stopped([question.round for question in questions], "-")
    if graded:
        yield "Grade", _stopped([question.grade for question in questions], "-")
    groups = [(question.round, question.grade) for question in questions]
    yield "Subject" if graded else "Category", _stopped([each.category for each in questions], NO_CATEGORY, groups)
    if not graded or any(question.value for question in questions):
        yield "Value", [question.value for question in questions]
    yield "Clue", [question.clue for question in questions]
    mistakable = any(each.choices and looks_like_key(each.response) for each in questions)
    yield f"Response {IN_WORDS}" if mistakable else "Response", [question.response for question in questions]
    if any(question.accept for question in questions):
        yield "Accept", [write_list(question.accept) for question in questions]
    if any(question.reject for question in questions):
        yield "Reject", [write_list(question.reject) for question in questions]
    # A lone choice column would be taken for a list of them.
    if most := max((len(question.choices) for question in questions), default=0):
        for index in range(max(most, 2)):
            yield f"Choice {index + 1}", ["".join(each.choices[index : index + 1]) for each in questions]
    if not graded or any(question.daily_double for question in questions):
        yield "Daily Double", ["yes" if question.daily_double else "" for question in questions]
    if any(question.crowd for question in questions):
        yield "Crowd", ["yes" if question.crowd else "" for question in questions]
    yield from _media_columns("Media", [question.media for question in questions], folder)
    has_ids = any(question.id for question in questions)
    # Beside this column, even an empty one, a repeated id is an error.
    if has_ids or any(question.answer_media for question in questions):
        yield from _media_columns("Answer Media", [question.answer_media for question in questions], folder)
    yield "Notes", [question.notes for question in questions]
    if has_ids:
        yield "ID", [question.id for question in questions]
    if any(question.cell for question in questions):
        yield "Board Cell", [question.cell for question in questions]


def _stopped(cells: Sequence[Cell], nothing: str, groups: Sequence[object] = ()) -> list[Cell]:
    """Writes `nothing` in each empty cell that would otherwise be read as continuing the one above."""
    written: list[Cell] = []
    for index, cell in enumerate(cells):
        continues = index > 0 and written[-1] and (not groups or groups[index] == groups[index - 1])
        written.append(cell or (nothing if continues else None))
    return written


def _media_columns(name: str, files: Sequence[Media | None], folder: Path) -> Iterator[Column]:
    yield name, [(relative_path(media.path, folder) or media.path) if media else None for media in files]
    settings = {
        "Start": [_seconds(media.start) if media else "" for media in files],
        "End": [_seconds(media.end) if media else "" for media in files],
        "Layout": [LAYOUTS[media.full_screen] if media else "" for media in files],
    }
    yield from ((f"{name} {setting}", cells) for setting, cells in settings.items() if any(cells))


def _seconds(time: float | None) -> str:
    return f"{time:.3f}".rstrip("0").rstrip(".") if time else ""
