"""Lays another file's questions out in a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from showctl.content.editing.document import Document, Entry
from showctl.content.editing.moves import combined
from showctl.content.editing.rules import Rules
from showctl.content.importers.narrowing import draw
from showctl.content.sheets.reading import Sheet
from showctl.engine.outline import Outline
from showctl.engine.setup import Question

MAX_IMPORTED_WHOLE = 300
"""A file with more questions is a bank, from which one game is drawn."""


@dataclass(frozen=True)
class Laid:
    rules: Rules
    document: Document


def is_bank(sheet: Sheet) -> bool:
    return len(sheet.questions) > MAX_IMPORTED_WHOLE


def for_one_game(sheet: Sheet, seed: int) -> list[Question]:
    return draw(sheet, range(len(sheet.questions)), seed) if is_bank(sheet) else sheet.questions


def in_place_of(rules: Rules, questions: Sequence[Question]) -> Laid:
    """A game of these questions alone. Its boards take the size that they need."""
    entries = _entries(rules.outline, questions)
    rules = rules.grown_for(entries)
    return Laid(rules, rules.laid_out(entries))


def added_to(rules: Rules, document: Document, questions: Sequence[Question]) -> Laid:
    """New categories fill the empty columns, and what does not fit becomes spares."""
    return Laid(rules, combined(document, in_place_of(rules, questions).document))


def _entries(outline: Outline, questions: Sequence[Question]) -> list[Entry]:
    """Where a game wants grades and the file has none, its questions fill the lists in order."""
    entries = [Entry(question) for question in questions]
    if any(question.grade for question in questions):
        return entries
    grades = iter([pile.grade for pile in outline.piles if pile.grade for _ in range(pile.wanted)])
    return [
        entry.but(grade=grade, round=None, value=None, daily_double=False, cell="")
        if not isinstance(entry.question.round, str) and (grade := next(grades, None))
        else entry
        for entry in entries
    ]
