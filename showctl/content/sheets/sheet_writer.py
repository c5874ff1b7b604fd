"""Writes questions as our sheet. Their text stays text, whatever it looks like."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from showctl.content.files import write_bytes
from showctl.content.media.files import relative_path
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.protocol.panels import Media

SEPARATORS = {".csv": ",", ".tsv": "\t"}
Cell = str | int | None
_FORMULA = re.compile(r"(?!-[\d.]+\Z)'*[=+\-@]")


def check_kind(path: Path) -> None:
    if path.suffix.casefold() not in (".xlsx", *SEPARATORS):
        raise Unusable(f"{path} cannot be written as a sheet. End its name with .xlsx, .csv or .tsv.")


def write_sheet(path: Path, questions: Sequence[Question], *, shows: Sequence[str] = ()) -> Path | None:
    """Writes the sheet, and returns where a file that was in the way has been moved to."""
    check_kind(path)
    columns = dict(_columns(questions, shows, path.absolute().parent))
    header, rows = list(columns), list(zip(*columns.values(), strict=True))
    if path.suffix.casefold() == ".xlsx":
        from showctl.content.sheets.workbook_writer import workbook  # openpyxl is slow to import.

        return write_bytes(path, workbook(header, rows))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATORS[path.suffix.casefold()])
    writer.writerows([header, *(map(_guarded, row) for row in rows)])
    # Without the byte-order mark, Excel misreads accents.
    return write_bytes(path, text.getvalue().encode("utf-8-sig"))


def _guarded(cell: Cell) -> Cell:
    """Keeps a spreadsheet from running a CSV cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _columns(questions: Sequence[Question], shows: Sequence[str], folder: Path) -> Iterator[tuple[str, Sequence[Cell]]]:
    graded = any(question.grade for question in questions)
    if shows:
        yield "Show", shows
    if not graded or any(question.round for question in questions):
        yield "Round", [question.round for question in questions]
    if graded:
        yield "Grade", [question.grade for question in questions]
    yield "Subject" if graded else "Category", [question.category for question in questions]
    if not graded:
        yield "Value", [question.value for question in questions]
    yield "Clue", [question.clue for question in questions]
    yield "Response", [question.response for question in questions]
    # A lone choice column would be taken for a list of them.
    if most := max((len(question.choices) for question in questions), default=0):
        for index in range(max(most, 2)):
            yield f"Choice {index + 1}", ["".join(each.choices[index : index + 1]) for each in questions]
    if not graded:
        yield "Daily Double", ["yes" if question.daily_double else "" for question in questions]
    yield "Media", [_relative(question.media, folder) for question in questions]
    has_ids = any(question.id for question in questions)
    # Beside this column, even an empty one, a repeated id is an error.
    if has_ids or any(question.answer_media for question in questions):
        yield "Answer Media", [_relative(question.answer_media, folder) for question in questions]
    yield "Notes", [question.notes for question in questions]
    if has_ids:
        yield "ID", [question.id for question in questions]


def _relative(media: Media | None, folder: Path) -> str | None:
    return (relative_path(media.path, folder) or media.path) if media else None
