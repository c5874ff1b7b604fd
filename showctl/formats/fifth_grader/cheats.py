"""Peek, Copy and Save, and turning over the answers that they are placed on."""

from collections.abc import Callable, Iterator
from functools import partial

from showctl.formats import (
    Button,
    Cue,
    Declaration,
    Event,
    Events,
    Person,
    Refusal,
    Viewer,
    command,
    player_choice,
    possessive,
)
from showctl.formats.fifth_grader.questions import AnswerShown, LockedIn, why_not_answer
from showctl.formats.fifth_grader.state import AWAITING_RULINGS, Cheat, State, during

HELPER = Person("HELPER", optional=True)
BUTTONS = {"peek": ("Peek at", "K"), "copy": ("Copy", "O"), "save": ("Save with", "S")}


class CheatPlaced(Event[State], frozen=True, tag="cheat-placed"):
    cheat: Cheat
    helper: int

    def apply(self, game: State) -> State:
        game = game.with_asked(cheats={**game.asked.cheats, self.cheat: self.helper})
        return game.but(phase="checking") if self.cheat == "save" else game

    def describe(self, game: State) -> str:
        return f"{self.cheat.title()} on {game.name(self.helper)}"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting(self.cheat, self.helper)


def why_not_cheat(cheat: Cheat, game: State) -> str:
    why_not_now = during("saving", otherwise="The Save is for a wrong answer, while the player still has it.")
    if reason := why_not_now(game) if cheat == "save" else why_not_answer(game):
        return reason
    if cheat in game.turn.spent:
        return f"{possessive(game.player_name)} {cheat.title()} is spent."
    if not game.helpers:
        return "There is nobody to ask, so the cheats count as spent."
    return "" if cheat in game.cheats_left else "No cheat applies to the last question."


def _cheat_buttons(cheat: Cheat, game: State, viewer: Viewer) -> Iterator[Button]:
    words, key = BUTTONS[cheat]
    if len(game.helpers) == 1:
        yield Button(f"{words} {game.names(game.helpers)}", key, primary=cheat == "save")
    else:
        helpers = player_choice(game, game.helpers, "Helper")
        yield Button(cheat.title(), key, inputs=(helpers,), primary=cheat == "save")


def _cheat_command(cheat: Cheat, summary: str) -> Callable[[Callable[..., Events]], Declaration[State]]:
    return command(
        cheat,
        summary,
        HELPER,
        why_not=partial(why_not_cheat, cheat),
        buttons=partial(_cheat_buttons, cheat),
        players=lambda game: game.contestants,
    )


def _placed(game: State, cheat: Cheat, helper: int | None) -> CheatPlaced:
    if helper is None and len(game.helpers) > 1:
        raise Refusal(f"Say whose answer, as in: {cheat} HELPER")
    helper = helper or game.helpers[0]
    if helper == game.turn.player:
        raise Refusal("Nobody helps themselves.")
    if helper not in game.helpers:
        raise Refusal(f"Only {game.names(game.helpers)}, at the podium, can be asked.")
    return CheatPlaced(cheat, helper)


@_cheat_command("peek", "Shows the player a helper's answer before they lock in")
def peek(game: State, helper: int | None) -> Events:
    placed = _placed(game, "peek", helper)
    yield placed
    if placed.helper in game.classmates:
        yield AnswerShown(placed.helper)


@_cheat_command("copy", "Locks in a helper's answer unseen")
def copy(game: State, helper: int | None) -> Events:
    return [_placed(game, "copy", helper), LockedIn()]


@_cheat_command("save", "After a wrong answer, stakes the turn on a helper's")
def save(game: State, helper: int | None) -> Events:
    placed = _placed(game, "save", helper)
    yield placed
    if placed.helper in game.asked.verdicts:
        yield AnswerShown(placed.helper)


def relied_on(game: State) -> list[int]:
    """Those on whose answer the question depends, the latest first."""
    asked = game.asked
    first = [asked.cheats.get("copy", game.turn.player)] if asked.locked else []
    return list(dict.fromkeys([asked.cheats["save"], *first] if "save" in asked.cheats else first))


def face_down(game: State) -> list[int]:
    """The answers that `reveal` can turn over. A rival's that was only peeked at is never one."""
    if game.phase not in AWAITING_RULINGS:
        return []
    return [each for each in relied_on(game) if each not in game.asked.shown]


def _reveal_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    for player in face_down(game):
        name = game.name(player)
        if player != game.turn.player:
            yield Button(f"Turn over {possessive(name)} answer", "Space", (name,), primary=True)
        else:
            yield Button(f"Show what {name} wrote", "V", (name,), group="more")


@command(
    "reveal",
    "Turns over an answer that the question depends on",
    Person(optional=True),
    why_not=lambda game: "" if face_down(game) else "No answer is waiting to be turned over.",
    buttons=_reveal_buttons,
)
def reveal(game: State, named: int | None) -> Events:
    waiting = face_down(game)
    player = named or waiting[0]
    if player not in waiting:
        raise Refusal(f"Only the answer of {game.names(waiting)} can be turned over now.")
    yield AnswerShown(player)
