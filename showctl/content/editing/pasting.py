"""Finds the questions in text that was copied from a spreadsheet or a document."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from showctl.content.editing.document import HEAD, PILES, Document, Entry, Spot, one_line
from showctl.content.editing.moves import added
from showctl.content.editing.rows import MAX_EDITED_QUESTIONS, read_rows
from showctl.content.sheets.answer_keys import Keying
from showctl.content.sheets.cells import clean, is_value
from showctl.content.sheets.header import field_of
from showctl.content.sheets.read_as import ReadAs
from showctl.engine.setup import Question
from showctl.errors import Unusable

MAX_PASTED_CHARACTERS = 1_000_000
_NUMBER = re.compile(r"(?:(?:q(?:uestion)? ?)?\d{1,3}[.):]|[•*–-]|(?:q|question|clue) ?:)\s+", re.IGNORECASE)
_ANSWER = re.compile(r"(?:a|ans|answer|response|correct(?: answer)?) ?\d{0,3} ?:\s*", re.IGNORECASE)
_CHOICE = re.compile(r"\(?([a-h])[.)]\s+", re.IGNORECASE)
_ON_ONE_LINE = re.compile(
    r"(.+?)\s+(?:answer|ans|a):\s*(.+)|(.+\?)\s+(?:[-–—=]\s+)?\(?(.+?)\)?|(.+)\s[-–—=]\s(.+)", re.I
)


def is_block(text: str) -> bool:
    """Whether text is several cells or questions, and so too much for one field."""
    text = text.strip()
    if re.search(r"\S\t", text):
        return True
    lines = [line.strip() for line in text.splitlines()]
    return sum(bool(_NUMBER.match(line)) for line in lines) > 1 or any(map(_ANSWER.match, lines[1:]))


def pasted(document: Document, spot: Spot, text: str, folder: Path) -> Document:
    """Pastes from a spot on. `folder` is the show's."""
    if len(text) > MAX_PASTED_CHARACTERS:
        raise Unusable(f"That is over {MAX_PASTED_CHARACTERS:,} characters. Save it as a file, and import that.")
    rows = _rows(text)
    if len(rows) > MAX_EDITED_QUESTIONS:
        raise Unusable(f"That is over {MAX_EDITED_QUESTIONS:,} lines. Save it as a file, and import that.")
    width = max(map(len, rows), default=0)
    on_title = spot.board != PILES and spot.row == HEAD and spot.column != HEAD
    if rows and len({field_of(cell) for cell in rows[0]} & {"clue", "question", "response", "answer"}) > 1:
        return added(document, spot, _with_header(rows, folder))
    if on_title and (len(rows) == 1 or (width > 2 and not _has_categories(rows))):
        return _as_grid(document, spot, rows)
    questions = _from_cells(rows) if width > 1 else _from_lines(text)
    entries = [Entry(question) for question in questions]
    if on_title and len(entries) > 1 and entries[1].question.response and not entries[0].question.response:
        document = document.with_title(spot, entries.pop(0).question.clue)
    return added(document, spot, entries)


def copied_text(question: Question) -> str:
    """A question as cells for a spreadsheet."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="").writerow([question.clue, question.response])
    return text.getvalue()


def _rows(text: str) -> list[list[str]]:
    """The cells, without a first column that only numbers the rows, as a document's list has."""
    try:
        rows = list(csv.reader(io.StringIO(text), "excel-tab", strict=True))
    except csv.Error:
        rows = [line.split("\t") for line in text.splitlines()]
    rows = [cells for row in rows if any(cells := list(map(clean, row)))]
    if len(rows) > 1 and all(row[0].rstrip(".)") == str(number) for number, row in enumerate(rows, 1)):
        return [row[1:] for row in rows] if all(len(row) > 1 for row in rows) else rows
    return rows


def _with_header(rows: list[list[str]], folder: Path) -> list[Entry]:
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "The pasted text.tsv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, "excel-tab").writerows(rows)
        return read_rows(path, folder, ReadAs("utf-8")).entries


def _has_categories(rows: list[list[str]]) -> bool:
    """Whether the first column repeats, or is filled only where it changes, or stands before a value."""
    firsts = [row[0] for row in rows]
    valued = all(len(row) > 3 and is_value(row[1]) for row in rows)
    return valued or not all(firsts) or len(set(firsts)) < len(firsts)


def _as_grid(document: Document, spot: Spot, rows: list[list[str]]) -> Document:
    """Titles across, with each one's clues under it."""
    room = len(document.boards[spot.board].columns) - spot.column
    if (width := max(map(len, rows))) > room:
        raise Unusable(f"That has {width} categories, and there is room here for {room}. Add categories first.")
    if len(rows) - 1 > (height := document.height(spot.board, spot.column)):
        raise Unusable(f"That has {len(rows) - 1} rows of clues, and the board has {height}. Add rows first.")
    for row, cells in enumerate(rows, HEAD):
        for column, text in enumerate(cells, spot.column):
            at = Spot(spot.board, column, row)
            if text:
                document = (
                    document.with_title(at, text) if row == HEAD else added(document, at, [Entry(Question(text, ""))])
                )
    return document


def _from_cells(rows: list[list[str]]) -> Iterator[Question]:
    """Each row is a clue and its response, then notes. A category and a value may come first."""
    wide = max(map(len, rows)) > 2
    shortest_first = wide and sum(len(row[0]) for row in rows) < sum(len("".join(row[1:2])) for row in rows)
    titled = wide and not all(is_value(row[0]) for row in rows) and (_has_categories(rows) or shortest_first)
    rest = [row[1:] if titled else row for row in rows]
    if all(len(row) > 2 and is_value(row[0]) for row in rest):
        rest = [row[1:] for row in rest]
    category = ""
    for row, cells in zip(rows, rest, strict=True):
        category = (one_line(row[0]) or category) if titled else ""
        clue, response, *notes = [*cells, "", ""]
        yield Question(clue, response, category=category or None, notes="\n".join(filter(None, notes)))


def _from_lines(text: str) -> list[Question]:
    """A list of questions, each with its answer after it or under it, and perhaps lettered choices."""
    lines = [line for line in map(one_line, text.splitlines()) if line]
    numbered = sum(bool(_NUMBER.match(line)) for line in lines) > 0
    questions: list[Question] = []
    for line in lines:
        last = questions[-1] if questions and not questions[-1].response else None
        choice, answer, number = _CHOICE.match(line), _ANSWER.match(line), _NUMBER.match(line)
        if last and choice:
            questions[-1] = structs.replace(last, choices=(*last.choices, line[choice.end() :]))
        elif last and (answer or (not number and (numbered or last.clue.endswith("?")) and not line.endswith("?"))):
            questions[-1] = _answered(last, line[answer.end() :] if answer else line)
        elif both := _ON_ONE_LINE.fullmatch(line := line[number.end() :] if number else line):
            clue, response = filter(None, both.groups())
            questions.append(Question(clue, response))
        else:
            questions.append(Question(line, ""))
    return questions


def _answered(question: Question, response: str) -> Question:
    """A response that is a choice's letter becomes that choice."""
    if question.choices and (letter := _CHOICE.match(response)):
        response = letter[1]
    try:
        return structs.replace(question, response=Keying().response(response, question.choices))
    except ValueError:
        return structs.replace(question, response=response)
