"""What is wrong with each question of a document, by its spot."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from showctl.content.checks.media import media_problems
from showctl.content.editing.document import HEAD, PILES, Document, Spot
from showctl.content.editing.rows import unread_cells
from showctl.content.editing.rules import Rules
from showctl.content.media.show_files import media_of
from showctl.content.sheets.proofing import proofread
from showctl.content.sheets.reading import MAX_CELL_CHARACTERS, Sheet
from showctl.content.wording import quoted
from showctl.engine import opening
from showctl.engine.registry import rules_of
from showctl.engine.setup import Problem, Question
from showctl.protocol.theme import Theme

Problems = dict[Spot, list[Problem]]


def problems_of(document: Document, rules: Rules, used_earlier: Collection[opening.Identity] = ()) -> Problems:
    """Each spot's problems, errors first. It opens media files, so it may be slow."""
    questions = {spot: document.played(spot) for spot in document.written()}
    found: Problems = {}
    for spot, problem in (*_own(document, questions, used_earlier), *_checked(document, rules, questions)):
        found.setdefault(spot, []).append(problem)
    return {spot: sorted(each, key=lambda problem: problem.level) for spot, each in found.items()}


def _own(
    document: Document, questions: dict[Spot, Question], used_earlier: Collection[opening.Identity]
) -> Iterator[tuple[Spot, Problem]]:
    for spot, question in questions.items():
        yield from ((spot, Problem("error", message)) for message in _errors(question))
        if question.identity in used_earlier:
            yield spot, Problem("warning", "An earlier game asks this, so this game leaves it out. Replace it.")
        for name, text in unread_cells(document.at(spot).others):
            yield spot, Problem("warning", f"The sheet gave {quoted(text)} as its {name}, which could not be used.")
        if spot.board != PILES and question.daily_double and not document.shapes[spot.board].daily_doubles:
            yield spot, Problem("warning", "This round has no Daily Doubles, so the mark is not used.")
    for head in {spot._replace(row=HEAD) for spot in questions if spot.board != PILES}:
        if not document.title(head):
            yield head, Problem("warning", "The category has no title. Type one.")


def _errors(question: Question) -> Iterator[str]:
    if not (question.clue or question.media):
        yield "The clue is missing."
    if not question.response:
        yield "The response is missing."
    lists = (*question.accept, *question.reject, *question.choices)
    if (
        len("".join((question.clue, question.response, question.category or "", question.notes, *lists)))
        > MAX_CELL_CHARACTERS
    ):
        yield f"The question has over {MAX_CELL_CHARACTERS:,} characters. Shorten it."


def _checked(document: Document, rules: Rules, questions: dict[Spot, Question]) -> Iterator[tuple[Spot, Problem]]:
    """What `showctl check` would say. Each of its messages begins with a question's place."""
    spots = {question.place: spot for spot, question in questions.items()}
    asked = [question for question in questions.values() if question.clue or question.media]
    plan, game_format = rules.plan, rules_of(rules.plan)
    game = opening.first_state(plan, Theme(), plan.players, game_format.arrange(asked, opening.options_of(plan)))
    sheet = Sheet(Path(), questions=asked)
    for problem in (
        *proofread(sheet),
        *game_format.check(game, asked),
        *media_problems(media_of(asked), to_play_here=False),
    ):
        place, _, message = problem.message.partition(": ")
        if (spot := spots.get(place)) is None:
            continue
        if message.startswith("The category") and spot.board != PILES:
            spot = spot._replace(row=HEAD)
        for each in _empty_cells_named(document, spot, message) or [spot]:
            yield each, Problem(problem.level, message[:1].upper() + message[1:])


def _empty_cells_named(document: Document, spot: Spot, message: str) -> list[Spot]:
    """A problem with a gap in a column belongs on the gap."""
    if spot.board == PILES:
        return []
    names = set(re.findall(r"\b[A-Z]\d+\b", message))
    column = (spot._replace(row=row) for row in range(document.height(spot.board, spot.column)))
    return [each for each in column if each.cell in names and not document.at(each).written]
