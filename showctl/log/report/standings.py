"""Places, and how each player did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from showctl.engine import rundown
from showctl.engine.format import AnyFormat
from showctl.engine.game import Game
from showctl.engine.seats import PlayerRemoved, PlayerReplaced
from showctl.engine.show import Show
from showctl.log.report.races import IN_TIME, LEADING
from showctl.protocol.disputes import ClueHistory


@dataclass
class Standing:
    player: int
    name: str
    place: int | None
    """None for somebody who left, and in a rehearsal, which has no result."""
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
    left: bool = False
    successor: str = ""
    """Who took their seat, and with it their score."""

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
    for player, place in game.places.items():
        own = {name: figures[player] for name, figures in statistics.items() if player in figures}
        wins = int(player in winners)
        standing = Standing(player, game.name(player), None if rehearsal else place, game.scores[player], wins)
        standing.statistics = own
        standings.append(_tallied(standing, game.player(player).person, clues))
    return standings


def leavers(show: Show, number: int, game: Game, clues: Sequence[ClueHistory]) -> list[Standing]:
    """Those who competed in a game, and were removed or replaced. They have no place."""
    names, found = show.evening.roster.names, {}
    scores = {gone.player.person: gone.score for gone in game.departed.values()}
    for event in (fact.events[0] for fact in show.evening.facts.get(number, ())):
        if isinstance(event, PlayerRemoved | PlayerReplaced) and event.player.competes:
            person = event.player.person
            successor = names[event.successor.person] if isinstance(event, PlayerReplaced) else ""
            # A game that was taken back and opened afresh may never have had them.
            if (successor or person in scores) and game.played_by(person) is None:
                standing = Standing(
                    person, names[person], None, scores.get(person, 0), 0, left=True, successor=successor
                )
                found[person] = _tallied(standing, person, clues)
    return list(found.values())


def overall_standings(show: Show, clues: Sequence[ClueHistory]) -> list[Standing]:
    totals, names, rehearsal = rundown.totals(show), show.evening.roster.names, show.plan.rehearsal
    winners = [
        game.player(each).person
        for game in rundown.games_so_far(show)
        if game.over and not rehearsal
        for each in game.winners
    ]
    return [
        _tallied(
            Standing(player, names[player], None if rehearsal else place, totals[player], winners.count(player)),
            player,
            clues,
        )
        for player, place in rundown.places(show).items()
    ]


def _tallied(standing: Standing, person: int, clues: Sequence[ClueHistory]) -> Standing:
    for clue in clues:
        if clue.practice or clue.undone or clue.voided:
            continue
        verdicts = [response.right for response in clue.responses if response.person == person]
        standing.right += verdicts.count(True)
        standing.wrong += verdicts.count(False)
        for race in clue.races:
            presses = [press for press in race.presses if press.person == person and press.outcome != "barred"]
            if presses and not race.undone:
                standing.races += 1
                standing.races_won += any(press.player == race.winner and press.outcome in LEADING for press in presses)
                standing.early += any(press.outcome == "early" for press in presses)
                reactions = [press.reaction_ms for press in presses if press.outcome in IN_TIME]
                standing.reactions_ms += [reaction for reaction in reactions[:1] if reaction is not None]
    return standing
