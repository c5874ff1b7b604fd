"""Places, and how each player did."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from showctl.engine import rundown
from showctl.engine.format import AnyFormat
from showctl.engine.game import Game
from showctl.engine.show import Show
from showctl.protocol.disputes import ClueHistory

IN_TIME = ("won", "tied", "beaten", "late")


@dataclass
class Standing:
    player: int
    name: str
    place: int | None
    """None in a rehearsal, which has no result."""
    score: int
    wins: int
    right: int = 0
    wrong: int = 0
    races: int = 0
    """Those that the player pressed in, early or not."""
    races_won: int = 0
    early: int = 0
    reactions_ms: list[float] = field(default_factory=list)
    statistics: dict[str, int] = field(default_factory=dict)
    """The format's own."""

    @property
    def buzzer_success(self) -> float | None:
        return round(100 * self.races_won / self.races, 1) if self.races else None

    @property
    def median_reaction_ms(self) -> float | None:
        return round(median(self.reactions_ms), 3) if self.reactions_ms else None

    @property
    def best_reaction_ms(self) -> float | None:
        return min(self.reactions_ms, default=None)


def game_standings(game: Game, rules: AnyFormat, clues: Sequence[ClueHistory], *, rehearsal: bool) -> list[Standing]:
    winners = game.winners if game.over and not rehearsal else ()
    statistics = rules.statistics(game)
    standings = []
    for player, place in _places(game.scores, winners):
        own = {name: figures[player] for name, figures in statistics.items() if player in figures}
        wins = int(player in winners)
        standing = Standing(player, game.name(player), None if rehearsal else place, game.scores[player], wins)
        standing.statistics = own
        standings.append(_tallied(standing, clues))
    return standings


def overall_standings(show: Show, clues: Sequence[ClueHistory]) -> list[Standing]:
    totals, roster, rehearsal = rundown.totals(show), rundown.roster(show), show.plan.rehearsal
    winners = [player for game in rundown.games_so_far(show) if game.over and not rehearsal for player in game.winners]
    return [
        _tallied(
            Standing(player, roster[player].name, None if rehearsal else place, totals[player], winners.count(player)),
            clues,
        )
        for player, place in _places(totals, ())
    ]


def _places(scores: Mapping[int, int], winners: Collection[int]) -> Iterator[tuple[int, int]]:
    """Best first. Equal scores share a place, unless a tiebreak has parted them."""
    merits = {player: (player in winners, score) for player, score in scores.items()}
    for player in sorted(merits, key=merits.__getitem__, reverse=True):
        yield player, 1 + sum(merit > merits[player] for merit in merits.values())


def _tallied(standing: Standing, clues: Sequence[ClueHistory]) -> Standing:
    player = standing.player
    for clue in clues:
        if clue.practice or clue.undone:
            continue
        verdicts = [response.right for response in clue.responses if response.player == player]
        standing.right += verdicts.count(True)
        standing.wrong += verdicts.count(False)
        for race in clue.races:
            presses = [press for press in race.presses if press.player == player and press.outcome != "barred"]
            if presses and not race.undone:
                standing.races += 1
                standing.races_won += race.winner == player
                standing.early += any(press.outcome == "early" for press in presses)
                reactions = [press.reaction_ms for press in presses if press.outcome in IN_TIME]
                standing.reactions_ms += [reaction for reaction in reactions[:1] if reaction is not None]
    return standing
