"""Replacing a spoiled question with a spare."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import structs

from showctl.engine.commands.arguments import Argument
from showctl.engine.commands.declaration import NOT_HOST, Button, command
from showctl.engine.commands.playing import why_not_in_side_game
from showctl.engine.commands.repairs import clue_text, last_change, shortened, words_before
from showctl.engine.common import QuestionSwapped
from showctl.engine.edits import part_text
from showctl.engine.format import Events
from showctl.engine.game import Game
from showctl.engine.setup import Question
from showctl.engine.show import Show
from showctl.protocol.actions import Choice, Input
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.roles import Viewer

MAX_SPARES_LISTED = 20
LABEL, KEY = "Swap a question for a spare", "Ctrl+X"
IN_PLAY = "This question is in play. Undo until it is being read, and then swap it."


class _Place(Argument):
    """All the words before `with`."""

    def width(self, words: Sequence[str]) -> int:
        return words_before(words, {"with"})


class _Spare(Argument):
    """The word `with` and a spare's slot. Its value is the slot."""

    def __str__(self) -> str:
        return f"[with {self.name}...]"

    def read(self, game: Game, words: Sequence[str]) -> str:
        if len(words) < 2:
            raise Refusal("Name the spare after 'with', as in: with spare 2")
        return " ".join(words[1:])


def why_not_swap(show: Show) -> str:
    if reason := why_not_in_side_game(show):
        return reason
    if not show.rules.spares(show.game):
        return "There is no spare question left."
    if show.rules.swappable(show.game):
        return ""
    return "No question can be swapped now." if show.game.over or show.rules.between_questions(show.game) else IN_PLAY


def _best_spares(game: Game, spares: Sequence[str], old: Question) -> list[str]:
    """Those that can take a question's place, with any of the same category first."""
    suitable = [slot for slot in spares if game.questions[slot].grade in (old.grade, None)]
    return sorted(suitable, key=lambda slot: game.questions[slot].category != old.category)[:MAX_SPARES_LISTED]


@lru_cache(maxsize=512)
def _spare_choice(slot: str, spare: Question) -> Choice:
    label = ": ".join(filter(None, (spare.category, clue_text(spare))))
    choices = f" (from {part_text(spare, 'choices')})" if spare.choices else ""
    return Choice(("with", slot), label, f"The spare’s answer: {part_text(spare, 'response')}{choices}")


@lru_cache(maxsize=512)
def _place_choice(name: str, old: Question, spares: tuple[int, ...]) -> Choice:
    return Choice((name,), name, f"Takes out: {shortened(clue_text(old))}", leads_to=spares)


def _swap_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    if reason := why_not_swap(show):
        # A question is often spoiled just as the buzzers open, and the crew need to be told the way back.
        yield from [Button(LABEL, KEY, group="setup")] if reason == IN_PLAY else ()
        return
    game, spares = show.game, show.rules.spares(show.game)
    positions: dict[str, int] = {}
    by_kind: dict[object, tuple[int, ...]] = {}
    places = []
    for slot, name in show.rules.swappable(game).items():
        old = game.question(slot)
        if (kind := (old.grade, old.category)) not in by_kind:
            best = _best_spares(game, spares, old)
            by_kind[kind] = tuple(positions.setdefault(each, len(positions)) for each in best)
        if by_kind[kind]:
            places.append(_place_choice(name, old, by_kind[kind]))
    if places:
        offered = tuple(_spare_choice(slot, game.questions[slot]) for slot in positions)
        inputs = (
            Input("choice", "Question", choices=tuple(places), secret=True),
            Input("choice", "Spare", choices=offered, secret=True),
        )
        yield Button(LABEL, KEY, inputs=inputs, group="setup")


@command(
    "swap",
    "Replaces a spoiled question with a spare: the one named, or else the best match",
    _Place("QUESTION", rest=True),
    _Spare("SPARE", optional=True, rest=True),
    why_not=why_not_swap,
    buttons=_swap_buttons,
    always_shown=True,
    roles=NOT_HOST,
    step=False,
    stale="never",
    # A name such as `C4` means another question in the next round.
    meaning=lambda show, words: (last_change(show, words), show.rules.segment(show.game)),
    osc=False,
    set_up=True,
)
def swap(show: Show, place: str, named: str) -> Events:
    """The spare keeps the spoiled question's place and value."""
    game = show.game
    slots = {name_key(name): slot for slot, name in show.rules.swappable(game).items()}
    if (slot := slots.get(name_key(place))) is None:
        raise Refusal(f"'{place}' is not a question that can be swapped now.")
    old, spares = game.questions[slot], show.rules.spares(game)
    if named:
        spares = [each for each in spares if name_key(each) == name_key(named)]
        if not spares:
            raise Refusal(f"'{named}' is not a spare that is left.")
    if not (best := _best_spares(game, spares, old)):
        raise Refusal(f"'{named}' is for another grade." if named else "There is no spare question left.")
    spare = game.questions[best[0]]
    # A column keeps its title; a question that stands alone brings its own.
    category = spare.category if old.value is None else old.category
    yield QuestionSwapped(
        slot, old.key, spare.key, structs.replace(spare, category=category, value=old.value, grade=old.grade)
    )
