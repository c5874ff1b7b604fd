"""Takes one game's worth of questions from a bank."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from msgspec import structs

from showctl.content.sheets.reading import ON_THE_WEB, Sheet
from showctl.content.trial import format_for
from showctl.content.wording import quoted, suggestion
from showctl.engine.setup import Question
from showctl.errors import Unusable

ROUNDS, CATEGORIES, ROWS = 2, 6, 5
TIEBREAKS, SPARES = 2, 5
DECK, MILLION_DECK = 12, 6
DIFFICULTIES = {"easy": 1, "medium": 2, "hard": 3} | {str(level): level for level in range(1, 11)}


def narrow(sheet: Sheet, show: str | None, categories: Sequence[str]) -> list[int]:
    """The positions, in the sheet, of the questions that match."""
    kept: Iterable[int] = range(len(sheet.questions))
    if show is not None:
        kept = _matching(sheet, "show", kept, sheet.shows, [show.removeprefix("#")])
    if categories:
        names = [question.category or "" for question in sheet.questions]
        kept = _matching(sheet, "category", kept, names, categories)
    return list(kept)


def _matching(sheet: Sheet, what: str, among: Iterable[int], names: list[str], wanted: Sequence[str]) -> list[int]:
    found: dict[str, list[int]] = defaultdict(list)
    for index in among:
        found[names[index].casefold()].append(index)
    keys = {" ".join(name.casefold().split()): name for name in wanted}
    for key, name in keys.items():
        if key not in found:
            known = [names[indexes[0]] for other, indexes in found.items() if other]
            remedy = suggestion(name, known, 8) if known else f"It names none, so leave out --{what}."
            raise Unusable(f"{sheet.path.name} has no {what} {quoted(name)}. {remedy}")
    return sorted(index for key in keys for index in found[key])


def draw(sheet: Sheet, among: Sequence[int], seed: int) -> list[Question]:
    """Draws one game's questions, with no repeats and none that needs a picture from the web."""
    chance = Random(seed)
    unique = {sheet.questions[index].identity: index for index in among}.values()
    among = sorted(index for index in unique if ON_THE_WEB not in sheet.questions[index].notes) or list(among)
    questions = [sheet.questions[index] for index in among]
    if format_for(questions) == "fifth-grader":
        return _decks(questions, chance)
    drawn = _boards(sheet, among, chance)
    taken = {question.identity for question in drawn}
    rest = [question for question in questions if question.identity not in taken]
    chance.shuffle(rest)
    for kind, count in (("final", 1), ("tiebreak", TIEBREAKS), ("spare", SPARES)):
        rest.sort(key=lambda question: question.round != kind)
        drawn += [structs.replace(each, round=kind, value=None, daily_double=False) for each in rest[:count]]
        rest = rest[count:]
    return drawn


def _decks(questions: list[Question], chance: Random) -> list[Question]:
    drawn = []
    for grade in (1, 2, 3, 4, 5, "million"):
        deck = [question for question in questions if question.grade == grade]
        drawn += chance.sample(deck, min(len(deck), MILLION_DECK if grade == "million" else DECK))
    return drawn


def _boards(sheet: Sheet, among: Sequence[int], chance: Random) -> list[Question]:
    """Draws boards, whole categories first. Values are left to the show, as a bank's differ from year to year."""
    groups: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index in among:
        if not isinstance((question := sheet.questions[index]).round, str):
            groups[sheet.shows[index], question.round, question.category].append(index)
    columns = []
    for (_, _, category), group in groups.items():
        chance.shuffle(group)
        columns += [group[:ROWS]] if category else [group[at : at + ROWS] for at in range(0, len(group), ROWS)]
    chance.shuffle(columns)

    def difficulty(index: int) -> tuple[int, int, int]:
        return sheet.questions[index].value or 0, DIFFICULTIES.get(sheet.difficulties[index].casefold(), 0), index

    drawn: list[Question] = []
    for number in range(1, ROUNDS + 1):
        columns.sort(key=lambda column: (len(column), sheet.questions[column[0]].round in (number, None)))
        board: dict[object, list[int]] = {}
        while columns and len(board) < CATEGORIES:
            column = columns.pop()
            board.setdefault(sheet.questions[column[0]].category or column[0], column)
        for index in (index for column in board.values() for index in sorted(column, key=difficulty)):
            drawn.append(structs.replace(sheet.questions[index], round=number, value=None, daily_double=False))
    return drawn
