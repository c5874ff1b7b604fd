"""What is wrong with a sheet or the options, before the show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from showctl.formats import Problem, Question
from showctl.formats.fifth_grader.decks import MAX_CARDS_PER_DECK, deck_of
from showctl.formats.fifth_grader.state import DECKS, GRADES, MILLION, State


def check(game: State, questions: Sequence[Question]) -> Iterator[Problem]:
    yield from _ladder(game)
    yield from _pawns(game)
    if len(game.players) == 1:
        message = "A lone player has nobody to ask, so Peek, Copy and Save count as spent. Name some `classmates`."
        yield Problem("warning", message, "classmates")
    counts = Counter(map(deck_of, questions))
    if not counts.keys() & DECKS:
        yield Problem("error", "No question has a grade. Add a 'grade' column, with 1 to 5 or million in each row.")
        return
    yield from _short_decks(game, counts)
    for question in questions:
        if question.grade is None and question.round not in ("spare", "tiebreak"):
            yield Problem("warning", f"{question.place}: this question has no grade, so it is a spare. Give it one.")
    for deck in DECKS:
        if counts[deck] > MAX_CARDS_PER_DECK:
            yield Problem("warning", f"Only the first {MAX_CARDS_PER_DECK} questions of {_named(deck)} are played.")


def _named(deck: str) -> str:
    return "the million" if deck == MILLION else f"grade {deck}"


def _short_decks(game: State, counts: Counter[str]) -> Iterator[Problem]:
    players = len(game.competitors)
    needed = dict.fromkeys(GRADES, players * game.options.spaces_per_grade) | {MILLION: players}
    if any(counts[deck] < needed[deck] for deck in DECKS):
        tally = ", ".join(f"{_named(deck)} has {counts[deck]} of {needed[deck]}" for deck in DECKS)
        yield Problem(
            "warning",
            f"The sheet is short of questions for {players} full turn{'s' * (players > 1)}: {tally}. "
            "Add more, or the host asks their own when a deck runs out.",
        )


def _ladder(game: State) -> Iterator[Problem]:
    options = game.options
    steps = len(GRADES) * options.spaces_per_grade + 1
    if len(options.ladder) != steps:
        message = (
            f"With spaces_per_grade = {options.spaces_per_grade}, the ladder needs {steps} steps, "
            f"not {len(options.ladder)}. List one amount for each space, and one for the million."
        )
        yield Problem("error", message, "ladder")
    elif any(lower >= higher for lower, higher in pairwise(options.ladder)):
        yield Problem("error", "Each step of the ladder must be above the last. List them lowest first.", "ladder")
    for safe in options.safe_amounts:
        if safe not in options.ladder:
            message = f"The safe amount {safe:,} is not a step of the ladder. List steps in `safe_amounts`, or none."
            yield Problem("warning", message, "safe_amounts")


def _pawns(game: State) -> Iterator[Problem]:
    for pawn, wanted in Counter(game.options.pawns).items():
        if wanted > 1 and pawn != "initials":
            yield Problem("error", f"Only one player can have the {pawn}. Give the others 'initials'.", "pawns")
