"""Who won, and the clues that part equal leaders."""

from itertools import chain, count

from showctl.formats import Event, Events, GameEnded
from showctl.formats.jeopardy.clues import CluePicked
from showctl.formats.jeopardy.state import State


class TiebreakCalled(Event[State], frozen=True, tag="tiebreak-called"):
    players: tuple[int, ...]

    def apply(self, game: State) -> State:
        return game.but(phase="tiebreak", tied=self.players, tiebreak_winner=None, clue=None, over=False, winners=())

    def describe(self, game: State) -> str:
        return f"Tiebreak between {game.names(self.players)}"


def is_needed(game: State) -> bool:
    return len(game.leaders) > 1 and game.options.tiebreak == "clue"


def conclude(game: State) -> Events:
    leaders = game.leaders
    if not is_needed(game):
        yield GameEnded(leaders)
    elif game.tiebreak_winner is not None and leaders == game.tied:
        yield GameEnded((game.tiebreak_winner,))
    else:
        yield TiebreakCalled(leaders)


def is_settled(game: State) -> bool:
    """Whether a clue, or a change of scores or players, has parted those who were tied."""
    return game.tiebreak_winner is not None or game.leaders != game.tied


def present(game: State) -> Events:
    if is_settled(game):
        return conclude(game)
    written = game.tiebreak_slots(slot for slot in game.questions if slot.startswith("spare"))
    blanks = (slot for number in count(1) if (slot := f"blank {number}") not in game.played)
    return [CluePicked(next(chain(written, blanks)), 0)]
