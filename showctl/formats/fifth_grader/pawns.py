"""The piece that stands for each player on the ladder (G1)."""

from random import Random
from typing import get_args

from showctl.formats import Command, Event, Events, Refusal
from showctl.formats.fifth_grader.options import Pawn
from showctl.formats.fifth_grader.state import State

PAWNS: tuple[Pawn, ...] = get_args(Pawn)


class PawnChosen(Event[State], frozen=True, tag="pawn-chosen"):
    aside = lasting = True
    player: int
    pawn: Pawn

    def apply(self, game: State) -> State:
        return game.but(chosen_pawns={**game.chosen_pawns, self.player: self.pawn})


def pawns(game: State) -> dict[int, Pawn]:
    listed = dict(zip(game.competitors, game.options.pawns, strict=False))
    return {player: game.chosen_pawns.get(player, listed.get(player, "initials")) for player in game.competitors}


def free_pawns(game: State, player: int | None) -> list[Pawn]:
    taken = {pawn for holder, pawn in pawns(game).items() if holder != player}
    return [pawn for pawn in PAWNS if pawn == "initials" or pawn not in taken]


def choose(game: State, command: Command, chance: Random) -> Events:
    name, word = command.arguments("PLAYER PAWN")
    player = game.competitor(name)
    game.require("titles", "turn", otherwise="A pawn is chosen during the titles, or as a turn is announced.")
    free = free_pawns(game, player)
    pawn = next((each for each in free if each == word.casefold()), None)
    if pawn is None:
        raise Refusal(f"'{word}' is not a free pawn. Choose from: {', '.join(free)}.")
    yield PawnChosen(player, pawn)
