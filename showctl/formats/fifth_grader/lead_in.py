"""The shortest way to one question, for the editor's preview and Play from here."""

import shlex
from collections.abc import Sequence

from msgspec import structs

from showctl.formats import Question
from showctl.formats.fifth_grader import rulings, turns
from showctl.formats.fifth_grader.options import Options
from showctl.formats.fifth_grader.state import DECKS, PICKING, State


def featuring(game: State, questions: Sequence[Question], question: Question) -> tuple[Sequence[Question], Options]:
    """Puts the question on top of its deck, and a spare with no grade on top of the first."""
    dealt = structs.replace(question, round=None, grade=question.grade if str(question.grade) in DECKS else 1)
    return [dealt, *(each for each in questions if each is not question)], structs.replace(game.options, shuffle=False)


def lead_in(game: State, slot: str) -> list[str]:
    words = _words(game, slot)
    return [shlex.join(words)] if words else []


def _words(game: State, slot: str) -> list[str]:
    if turns.needs_classmate(game):
        return ["classmate", game.name(game.bench[0])]
    if game.phase in PICKING:
        free = game.turn.free
        # The million is open only when it is the last.
        wanted = next((space for space in free[:-1] if space.slot == slot), free[0])
        return ["pick", *wanted.name.split()]
    if game.phase == "answering":
        return ["answer"]
    if waiting := rulings.due(game):
        return ["right", game.name(waiting[0])]
    return []
