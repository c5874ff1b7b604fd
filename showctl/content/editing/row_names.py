"""Names a sheet's rows as the editor shows them, for messages that begin with a row."""

from contextlib import suppress
from pathlib import Path

from showctl.content.editing.rows import read_rows
from showctl.content.shows.sheet_keys import NamedSheet
from showctl.content.wording import quoted
from showctl.engine.setup import Question
from showctl.errors import Unusable


def row_names(sheet: NamedSheet, folder: Path) -> dict[str, str]:
    """Such as `Round 2, C4`, by the row's place."""
    with suppress(Unusable):
        rows = read_rows(sheet.path, folder, sheet.read_as)
        return {place: _name(entry.question) for place, entry in zip(rows.places, rows.entries, strict=True)}
    return {}


def _name(question: Question) -> str:
    if isinstance(question.round, int) and question.cell:
        return f"Round {question.round}, {question.cell}"
    group = f"Grade {question.grade}" if isinstance(question.grade, int) else question.grade or question.round
    words = quoted(question.clue or question.response, 30)
    return f"{group.capitalize()}, {words}" if isinstance(group, str) else words
