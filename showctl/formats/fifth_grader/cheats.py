"""Peek, Copy and Save (G5 to G7), and turning over the answers that they are placed on."""

from collections.abc import Iterator
from random import Random

from showctl.formats import Command, Cue, Event, Events, Refusal
from showctl.formats.fifth_grader.questions import AnswerShown, LockedIn, require_answering
from showctl.formats.fifth_grader.state import AWAITING_RULINGS, Cheat, State


class CheatPlaced(Event[State], frozen=True, tag="cheat-placed"):
    cheat: Cheat
    helper: int

    def apply(self, game: State) -> State:
        game = game.with_asked(cheats={**game.asked.cheats, self.cheat: self.helper})
        return game.but(phase="checking") if self.cheat == "save" else game

    def describe(self, game: State) -> str:
        return f"{game.player_name}’s {self.cheat.title()} on {game.name(self.helper)}"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting(self.cheat, self.helper)


def _placed(game: State, cheat: Cheat, name: str) -> CheatPlaced:
    if cheat in game.turn.spent:
        raise Refusal(f"{game.player_name}’s {cheat.title()} is spent.")
    if not game.helpers:
        raise Refusal("There is nobody to ask, so the cheats count as spent.")
    if cheat not in game.cheats_left:
        raise Refusal("No cheat applies to the last question.")
    if not name and len(game.helpers) > 1:
        raise Refusal(f"Say whose answer, as in: {cheat} HELPER")
    helper = game.find(name) if name else game.helpers[0]
    if helper == game.turn.player:
        raise Refusal("Nobody helps themselves.")
    if helper not in game.helpers:
        raise Refusal(f"Only {game.names(game.helpers)}, at the podium, can be asked.")
    return CheatPlaced(cheat, helper)


def peek(game: State, command: Command, chance: Random) -> Events:
    (name,) = command.arguments("[HELPER]")
    require_answering(game)
    placed = _placed(game, "peek", name)
    yield placed
    if placed.helper in game.classmates:
        yield AnswerShown(placed.helper)


def copy(game: State, command: Command, chance: Random) -> Events:
    (name,) = command.arguments("[HELPER]")
    require_answering(game)
    return [_placed(game, "copy", name), LockedIn()]


def save(game: State, command: Command, chance: Random) -> Events:
    (name,) = command.arguments("[HELPER]")
    game.require("saving", otherwise="The Save is for a wrong answer, while the player still has it.")
    placed = _placed(game, "save", name)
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


def reveal(game: State, command: Command, chance: Random) -> Events:
    (name,) = command.arguments("[PLAYER]")
    waiting = face_down(game)
    if not waiting:
        raise Refusal("No answer is waiting to be turned over.")
    player = game.find(name) if name else waiting[0]
    if player not in waiting:
        raise Refusal(f"Only the answer of {game.names(waiting)} can be turned over now.")
    yield AnswerShown(player)
