"""Who won, and the clues that part equal leaders (C5, J15)."""

from itertools import count

from showctl.formats import Event, Events, GameEnded
from showctl.formats.jeopardy.clues import CluePicked
from showctl.formats.jeopardy.state import State


class TiebreakCalled(Event[State], frozen=True, tag="tiebreak-called"):
    players: tuple[int, ...]

    def apply(self, game: State) -> State:
        return game.but(phase="tiebreak", tied=self.players, tiebreak_winner=None, clue=None, over=False, winners=())

    def describe(self, game: State) -> str:
        return f"Tiebreak between {game.names(self.players)}"


def conclude(game: State) -> Events:
    leaders = game.leaders
    if len(leaders) < 2 or game.options.tiebreak == "shared":
        yield GameEnded(leaders)
    elif game.tiebreak_winner is not None and leaders == game.tied:
        yield GameEnded((game.tiebreak_winner,))
    else:
        yield TiebreakCalled(leaders)


def present(game: State) -> Events:
    if game.tiebreak_winner is not None or game.leaders != game.tied:
        return conclude(game)
    written = [slot for kind in ("tiebreak", "spare") for slot in game.questions if slot.startswith(kind)]
    blanks = (f"blank {number}" for number in count(1))
    return [CluePicked(next(slot for slots in (written, blanks) for slot in slots if slot not in game.played), 0)]
