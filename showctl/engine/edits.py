"""Changes that the crew type into a question, and how they outlast the sheet that it came from."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from showctl.engine.common import slot_of_question
from showctl.engine.game import Event, Game
from showctl.engine.setup import Question

PARTS = {
    "clue": "Question",
    "response": "Answer",
    "choices": "Choices",
    "accept": "Also accept",
    "reject": "Do not accept",
    "notes": "Notes for the host",
    "category": "Category",
}
"""The fields of `Question` that can be edited, each with its name for the crew."""
LIST_PARTS = ("choices", "accept", "reject")


def part_text(question: Question, part: str) -> str:
    """A part as one line, with `|` between a list's items as in a sheet."""
    value = getattr(question, part)
    return " ".join((" | ".join(value) if part in LIST_PARTS else value or "").split())


class QuestionEdited(Event[Game], frozen=True, tag="show.question-edited"):
    aside = lasting = True
    slot: str
    part: str
    question: Question
    """As it now reads."""

    def apply(self, game: Game) -> Game:
        slot = slot_of_question(game, self.question.key, self.slot)
        if slot is None:
            return game
        return game.but(questions={**game.questions, slot: _with_edit(game.questions[slot], self.question)})

    def describe(self, game: Game) -> str:
        """Without the text, since the history stays up on a screen that the audience may see."""
        value = f" for {game.money(self.question.value)}" if self.question.value else ""
        return f"Edited {self.question.category or self.slot}{value}: {PARTS[self.part].lower()}"


def with_edits(questions: Mapping[str, Question], games: Iterable[Game]) -> dict[str, Question]:
    """Questions from a sheet, with what was edited in these games, of which the latest is last.

    An edit goes to the row that has the clue and response from before it, or from after it.
    """
    result = dict(questions)
    for game in games:
        free = dict(result)
        for slot, edited in game.questions.items():
            if edited.edited:
                rows = (each for each in (slot, *free) if each in free and _is_row_of(free[each], edited))
                if (row := next(rows, None)) is not None:
                    result[row] = _with_edit(free.pop(row), edited)
    return result


def _is_row_of(question: Question, edited: Question) -> bool:
    return question.sheet_text in (edited.sheet_text, (edited.clue, edited.response))


def _with_edit(question: Question, edited: Question) -> Question:
    # A spare that was given its own category may be on a board in another game, where the column's title stands.
    parts = (part for part in edited.edited if part != "category" or question.value is None)
    changes = {part: getattr(edited, part) for part in parts}
    return structs.replace(question, **changes, edited=edited.edited, unedited=edited.unedited)
