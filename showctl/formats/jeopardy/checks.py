"""What is wrong with a sheet or the options, before the show."""

from collections.abc import Iterator, Sequence

from showctl.formats import Problem, Question
from showctl.formats.jeopardy.deal import covered_slot
from showctl.formats.jeopardy.layout import FINAL, cell_of, layouts, slot_of
from showctl.formats.jeopardy.state import State


def check(game: State, questions: Sequence[Question]) -> Iterator[Problem]:
    game = game.but(boards=layouts(game.questions), covered=covered_slot(game))
    if not game.boards:
        yield Problem("error", "The sheet has no clue for a board. Add rows whose round is 1, or is left blank.")
        return
    yield from _holes(game)
    yield from _named_cells(game)
    if not game.final_slot:
        yield Problem("warning", "There is no Final. To play one, add a row whose round is 'final'.")
    for extra in [question for question in questions if question.round == FINAL][1:]:
        yield Problem("warning", f"{extra.place}: a game has one Final, so this clue is a spare.")
    if game.options.tiebreak == "clue" and not any(slot.startswith(("tiebreak", "spare")) for slot in game.questions):
        yield Problem("warning", "A tie would need a clue of the host's own. Add a row whose round is 'tiebreak'.")


def _holes(game: State) -> Iterator[Problem]:
    for number, board in enumerate(game.boards, 1):
        for column in board.columns:
            if holes := [cell_of(slot) for slot in column if slot not in game.questions]:
                place = next(game.questions[slot].place for slot in column if slot in game.questions)
                yield Problem(
                    "warning",
                    f"{place}: '{game.category(column)}' in round {number} has no clue for {', '.join(holes)}. "
                    "Add one, or the cell stays blank.",
                )


def _named_cells(game: State) -> Iterator[Problem]:
    options, last = game.options, len(game.boards)
    if options.final_card and options.final_cell and slot_of(last, options.final_cell) not in game.questions:
        message = f"Round {last} has no clue at '{options.final_cell}' for the Final card. Name a cell of that board."
        yield Problem("error", message, "final_cell")
    for number, cells in enumerate(options.daily_doubles[:last], 1):
        for cell in cells if isinstance(cells, tuple) else ():
            if slot_of(number, cell) not in game.questions:
                message = f"Round {number} has no clue at '{cell}' for a Daily Double. Name a cell of that board."
                yield Problem("error", message, "daily_doubles")
            elif slot_of(number, cell) == game.covered:
                message = f"{cell} is under the Final card, so it cannot be a Daily Double. Move one of them."
                yield Problem("error", message, "daily_doubles")
    if game.covered and not game.by_crowd and (question := game.questions[game.covered]).daily_double:
        yield Problem("warning", f"{question.place}: this Daily Double is under the Final card. Mark another clue.")
