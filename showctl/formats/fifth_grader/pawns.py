"""The piece that stands for each player on the ladder."""

from collections.abc import Iterator
from typing import get_args

from showctl.formats import (
    Argument,
    Button,
    Choice,
    Competitor,
    Event,
    Events,
    Input,
    Refusal,
    Viewer,
    command,
    player_choice,
)
from showctl.formats.fifth_grader.options import Pawn
from showctl.formats.fifth_grader.state import State, during

PAWNS: tuple[Pawn, ...] = get_args(Pawn)


class PawnChosen(Event[State], frozen=True, tag="pawn-chosen"):
    aside = lasting = True
    player: int
    pawn: Pawn

    def apply(self, game: State) -> State:
        return game.but(chosen_pawns={**game.chosen_pawns, self.player: self.pawn})


def pawns(game: State) -> dict[int, Pawn]:
    opened_with = sorted((*game.players, *(gone.player for gone in game.departed.values())), key=lambda each: each.seat)
    listed = dict(zip((each.id for each in opened_with if each.competes), game.options.pawns, strict=False))
    return {player: game.chosen_pawns.get(player, listed.get(player, "initials")) for player in game.competitors}


def free_pawns(game: State, player: int | None) -> list[Pawn]:
    taken = {pawn for holder, pawn in pawns(game).items() if holder != player}
    return [pawn for pawn in PAWNS if pawn == "initials" or pawn not in taken]


def _pawn_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    free = Input(
        "choice", "Pawn", choices=tuple(Choice((pawn,), pawn.title()) for pawn in free_pawns(game, viewer.player))
    )
    if viewer.player is None:
        yield Button("Choose a pawn", "U", inputs=(player_choice(game, game.competitors), free), group="more")
    else:
        yield Button("Choose your pawn", "", (game.name(viewer.player),), (free,), player=viewer.player)


@command(
    "pawn",
    "Chooses a player's piece on the ladder",
    Competitor(own=True),
    Argument("PAWN"),
    why_not=during("titles", "turn", otherwise="A pawn is chosen during the titles, or as a turn is announced."),
    buttons=_pawn_buttons,
    players=lambda game: game.contestants or game.competitors,
    step=False,
)
def choose(game: State, player: int, word: str) -> Events:
    free = free_pawns(game, player)
    pawn = next((each for each in free if each == word.casefold()), None)
    if pawn is None:
        raise Refusal(f"'{word}' is not a free pawn. Choose from: {', '.join(free)}.")
    yield PawnChosen(player, pawn)
