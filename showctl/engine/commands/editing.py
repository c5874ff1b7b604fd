"""Editing a question from a console."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from msgspec import structs

from showctl.engine.commands.arguments import Argument, OneOf, Text
from showctl.engine.commands.declaration import NOT_HOST, Button, command
from showctl.engine.commands.playing import why_not_in_side_game
from showctl.engine.commands.repairs import clue_text, last_change, shortened, words_before
from showctl.engine.edits import LIST_PARTS, PARTS, QuestionEdited, part_text
from showctl.engine.format import Events
from showctl.engine.results import correct_choice
from showctl.engine.setup import MAX_CHOICES, Question
from showctl.engine.show import Show
from showctl.protocol.actions import Choice, Input
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.roles import Viewer
from showctl.protocol.views import money

MAX_PART_CHARACTERS = 5000
"""As for a sheet's cell, so that a form never cuts what a sheet gave."""
MAX_QUESTIONS_LISTED = 120


class _Edited(Argument):
    """All the words before the name of a part."""

    def width(self, words: Sequence[str]) -> int:
        return words_before(words, PARTS)


def _editable(show: Show) -> Mapping[str, str]:
    """By slot, each one's name: those that could be swapped now, as the one being read can, then all unplayed ones."""
    game = show.game
    names = {slot: name for slot, name in show.rules.swappable(game).items() if slot in game.questions}
    return names | {slot: slot for slot in game.questions if slot not in game.played and slot not in names}


def _parts_of(question: Question) -> list[str]:
    """A column's title is not one question's to change, and only the sheet can make a question multiple-choice."""
    absent = {"category": question.value is not None, "choices": not question.choices}
    return [part for part in PARTS if not absent.get(part)]


def why_not_edit(show: Show) -> str:
    if reason := why_not_in_side_game(show):
        return reason
    if show.game.over:
        return "The game is over."
    unplayed = not show.game.played.issuperset(show.game.questions)
    return "" if unplayed or _editable(show) else "Every question has been played."


PART_INPUT = Input("choice", "What to change", choices=tuple(Choice((part,), label) for part, label in PARTS.items()))
TEXT_INPUT = Input("text", "As it should read", high=MAX_PART_CHARACTERS, secret=True)


@lru_cache(maxsize=4 * MAX_QUESTIONS_LISTED)
def _edit_choice(slot: str, name: str, question: Question, currency: str) -> Choice:
    value = money(currency, question.value) if question.value else ""
    # `1 C4` says more than `C4`, and does not change when its board comes up.
    title = " ".join(filter(None, (slot if slot.endswith(name) else name, "·", question.category, value)))
    return Choice(
        (slot,),
        shortened(f"{title.removesuffix(' ·')}: {clue_text(question)}"),
        leads_to=tuple(map(list(PARTS).index, _parts_of(question))),
        values=tuple(part_text(question, part) for part in PARTS),
    )


def _edit_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    if show.armed or (show.buzzers and show.game.responding is not None):
        # Its texts treble the size of a view, which would slow a press on its way to the consoles.
        return
    game, listed = show.game, islice(_editable(show).items(), MAX_QUESTIONS_LISTED)
    choices = tuple(_edit_choice(slot, name, game.questions[slot], game.theme.currency) for slot, name in listed)
    questions = Input("choice", "Question", choices=choices, secret=True)
    yield Button("Edit a question", "E", inputs=(questions, PART_INPUT, TEXT_INPUT), group="setup")


@command(
    "edit",
    "Changes one part of a question that is unplayed, or is being read",
    _Edited("QUESTION", rest=True),
    OneOf("|".join(PARTS)),
    Text("TEXT", optional=True, limit=MAX_PART_CHARACTERS),
    why_not=why_not_edit,
    buttons=_edit_buttons,
    roles=NOT_HOST,
    step=False,
    stale="never",
    meaning=last_change,
    osc=False,
    set_up=True,
)
def edit(show: Show, place: str, part: str, text: str) -> Events:
    editable = _editable(show)
    slots = {name_key(name): slot for slot, name in editable.items()} | {name_key(slot): slot for slot in editable}
    if (slot := slots.get(name_key(place))) is None:
        raise Refusal(f"'{place}' is not a question that can be edited. It must be unplayed, or being read.")
    old = show.game.questions[slot]
    if part not in _parts_of(old):
        what = "The title of a column" if part == "category" else "Whether a question has choices"
        raise Refusal(f"{what} can be changed only in the sheet. Save that, then reload.")
    if text != part_text(old, part):
        changes = _changes(old, part, text)
        marks = {"edited": tuple(dict.fromkeys((*old.edited, *changes))), "unedited": old.sheet_text}
        yield QuestionEdited(slot, part, structs.replace(old, **changes, **marks))


def _changes(old: Question, part: str, text: str) -> dict[str, object]:
    """The new value of each field that changes. Raises `Refusal` for a question that could not be played."""
    if part in LIST_PARTS:
        items = tuple(filter(None, map(str.strip, text.split("|"))))
        return _new_choices(old, items) if part == "choices" else {part: items}
    if not text and (part == "response" or (part == "clue" and not old.media)):
        raise Refusal(f"The {PARTS[part].lower()} cannot be empty.")
    was_a_choice = correct_choice(old.response, old.choices) is not None
    if part == "response" and was_a_choice and correct_choice(text, old.choices) is None:
        raise Refusal("The answer must be one of the choices, or its letter. Edit the choices first.")
    return {part: text}


def _new_choices(old: Question, choices: tuple[str, ...]) -> dict[str, object]:
    """The response follows the correct choice when that alone is retyped."""
    if not 2 <= len(choices) <= max(MAX_CHOICES, len(old.choices)):
        raise Refusal(f"Write 2 to {MAX_CHOICES} choices, with | between them.")
    right = correct_choice(old.response, old.choices)
    if right is None:
        return {"choices": choices}
    if old.choices[right] in choices:
        # A response that is a letter would point at another choice once they have moved.
        still_right = correct_choice(old.response, choices) == choices.index(old.choices[right])
        return {"choices": choices} if still_right else {"choices": choices, "response": old.choices[right]}
    if (
        len(choices) != len(old.choices)
        or choices[:right] + choices[right + 1 :] != old.choices[:right] + old.choices[right + 1 :]
    ):
        raise Refusal("That leaves out the right answer. Retype that choice by itself, or edit the answer first.")
    return {"choices": choices, "response": choices[right]}
