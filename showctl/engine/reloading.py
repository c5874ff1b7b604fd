"""Brings a running show into line with sheets that were read again. What has been played stays as it was."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from showctl.engine import rundown
from showctl.engine.common import QuestionsEdited
from showctl.engine.edits import with_edits
from showctl.engine.evening import replanned
from showctl.engine.game import Game
from showctl.engine.opening import arrange
from showctl.engine.records import Replanned
from showctl.engine.setup import Question
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal

IN_PLACE = "Put the rows back in their order, and type each change over the old text."


class Reload(NamedTuple):
    events: list[Any]
    later_games: int
    """How many of them changed."""
    edited: int = 0
    left_out: int = 0
    """New questions that have no place in a game that has begun."""
    laid_out_again: bool = False
    already_shown: tuple[Question, ...] = ()
    """Changed questions that stay as they were, since they have been picked."""
    kept: int = 0
    """Questions that stay as a console edited them, though the sheet now has another clue or response."""


def reload(show: Show, sheets: Sequence[tuple[Question, ...]]) -> Reload:
    """`sheets` has each game's questions. Raises `Refusal`."""
    number, game = show.play.number, show.game
    events: list[Any] = [
        Replanned(each, questions)
        for each, (plan, questions) in enumerate(zip(show.plan.games, sheets, strict=True), 1)
        if each > number and questions != plan.questions
    ]
    present, later = Replanned(number, sheets[number - 1]), len(events)
    plan = replanned(show.plan, present)
    fresh = with_edits(arrange(plan.games[number - 1], show.play.used), (*show.play.finished, game))
    if game.over or fresh == game.questions:
        return Reload(events, later)
    kept = _edits_without_a_row(game, fresh)
    if not (kept or _has_begun(show)):
        dealt = rundown.opening(plan, number, game.players, show.play.used, dict(game.scores))
        return Reload([*events, present, *dealt], later, laid_out_again=True)
    edited = _edited(show, fresh, kept)
    _require_same_order(game, fresh, edited)
    left_out = fresh.keys() - game.questions.keys() - edited.keys() - game.swapped
    if edited:
        # Undo can take back the opening of any game but the first, which is then laid out from its plan.
        events += [present, QuestionsEdited(edited)] if number > 1 else [QuestionsEdited(edited)]
    picked = (slot for slot in fresh if slot in game.played - game.swapped and slot in game.questions)
    shown = tuple(fresh[slot] for slot in picked if fresh[slot].identity != game.questions[slot].identity)
    return Reload(events, later, len(edited), len(left_out), already_shown=shown, kept=len(kept))


def _has_begun(show: Show) -> bool:
    """Whether a swap, or a step that stands or can be redone, relies on the present layout."""
    stepped = any(step and step.before.number == show.play.number for step in (show.steps, show.undone))
    return stepped or bool(show.game.swapped)


def _edits_without_a_row(game: Game, fresh: Mapping[str, Question]) -> set[str]:
    """The slots of unplayed questions that a console has edited, and whose rows have been retyped or deleted."""
    found = {question.sheet_text for question in fresh.values() if question.edited}
    lost = {slot for slot, question in game.questions.items() if question.edited and question.sheet_text not in found}
    return lost - game.played - game.swapped


def _edited(show: Show, fresh: Mapping[str, Question], kept: set[str]) -> dict[str, Question]:
    """The unplayed questions that differ. The board keeps its shape."""
    game = show.game
    settled = game.played | game.swapped | kept
    taken = {game.questions[slot].identity for slot in settled if slot in game.questions}
    spares = set(show.rules.spares(game.but(questions={**fresh, **game.questions})))
    return {
        slot: question
        for slot, question in fresh.items()
        if slot not in settled
        and question.identity not in taken
        and (slot in game.questions or slot in spares)
        and _content(question) != _content(game.questions.get(slot))
    }


def _content(question: Question | None) -> Question | None:
    return question and structs.replace(question, place="")


def _require_same_order(game: Game, fresh: Mapping[str, Question], edited: Mapping[str, Question]) -> None:
    """Refuses moved rows, which could be asked twice or under the wrong title."""
    before = Counter(question.key for question in game.questions.values())
    after = Counter(question.key for question in {**game.questions, **edited}.values())
    for slot, question in edited.items():
        if after[question.key] > max(1, before[question.key]) and not slot.startswith("spare"):
            raise Refusal(f"{question.place} would be asked twice. {IN_PLACE}")
    played = {game.questions[slot].key for slot in game.played - game.swapped if slot in game.questions}
    for slot, question in fresh.items():
        standing = game.questions.get(slot, question)
        if question.value and question.key in played and standing.key != question.key:
            raise Refusal(f"{question.place} has been played, and has moved since. {IN_PLACE}")
