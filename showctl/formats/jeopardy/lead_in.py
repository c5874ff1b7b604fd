"""The shortest way to one clue, for the editor's preview and Play from here."""

import shlex
from collections.abc import Mapping, Sequence
from random import Random

from msgspec import structs

from showctl.formats import MOST_TEXT, Question
from showctl.formats.jeopardy import final
from showctl.formats.jeopardy.deal import covered_slot, deal
from showctl.formats.jeopardy.layout import FINAL, arrange, cell_of
from showctl.formats.jeopardy.options import Options
from showctl.formats.jeopardy.state import State


def featuring(
    game: State, questions: Sequence[Question], question: Question, slot: str
) -> tuple[Sequence[Question], Options]:
    options: Options = game.options
    others = [each for each in questions if each is not question]
    # Only somebody with a score plays the Final or a tiebreak.
    funded = structs.replace(options, starting_score=options.starting_score or 2 * max(options.values[-1]))
    if FINAL in (slot, question.round):
        return [structs.replace(question, round="final"), *others], funded
    if question.round == "tiebreak" and len(game.competitors) > 1:
        return [question], structs.replace(funded, tiebreak="clue")
    number, row = (int(slot.partition(" ")[0]), int(cell_of(slot)[1:])) if slot and cell_of(slot) else (0, 0)
    values = options.values[number - 1] if 0 < number <= len(options.values) else ()
    listed = options.daily_doubles[number - 1] if 0 < number <= len(options.daily_doubles) else None
    if isinstance(listed, tuple):
        is_double = cell_of(slot) in (cell.strip().upper() for cell in listed)
    else:
        is_double = question.daily_double and listed != 0
    if not others or not cell_of(_slot_of(question, arrange(questions, options))):
        # A spare, or a clue that the board has no room for, gets a board of its own.
        value = values[row - 1] if question.value is None and 0 < row <= len(values) else question.value
        questions = [structs.replace(question, round=1, value=value)]
    game = game.but(questions=arrange(questions, options))
    placed = _slot_of(question, game.questions)
    return questions, structs.replace(
        options,
        final_card=options.final_card and covered_slot(game) != placed,
        daily_doubles=_daily_doubles(game, placed, is_double),
    )


def _slot_of(question: Question, slots: Mapping[str, Question]) -> str:
    return next((slot for slot, each in slots.items() if each.identity == question.identity), "spare")


def _daily_doubles(game: State, slot: str, is_double: bool) -> tuple[int | tuple[str, ...], ...]:
    """Fixes the Daily Doubles of the slot's round, so that chance cannot put one on it."""
    number = int(slot.partition(" ")[0])
    rounds = [*game.options.daily_doubles, *[0] * (number - len(game.options.daily_doubles))]
    dealt = deal(game, Random(0)).daily_doubles
    others = (cell_of(each) for each in dealt if each != slot and each.startswith(f"{number} "))
    rounds[number - 1] = (*others, cell_of(slot)) if is_double else tuple(others)
    return tuple(rounds)


def lead_in(game: State, slot: str) -> list[str]:
    return [shlex.join(words) for words in _commands(game, slot)]


def _commands(game: State, slot: str) -> list[list[str]]:
    first = game.names(game.competitors[:1])
    match game.phase:
        case "titles" if slot == game.final_slot:
            return [["to-final"]]
        case "round" if game.control is None:
            return [["control", first]]
        case "board":
            return [["pick", cell_of(slot)] if slot in game.board.slots else ["end-round"]]
        case "daily-double":
            return [["wager", first, str(max(game.options.minimum_wager, game.wager_allowance(game.round)))]]
        case "armed":
            return [["buzz", f"{first}@0"]]
        case "responding":
            return [["right"]]
        case "final-wagers" if missing := final.missing_wagers(game):
            return [["wager", game.name(player), str(game.final_limit(player) // 2)] for player in missing]
        case "final-think" if not game.writings and (response := game.question(slot).response[:MOST_TEXT]):
            return [["write", game.name(player), response] for player in game.finalists]
        case "final-reveal" if missing := final.missing_rulings(game):
            return [["right", game.name(player)] for player in missing]
    return []
