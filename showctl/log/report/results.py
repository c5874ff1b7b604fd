"""All that a report says, whatever kind of file it becomes."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from typing import TYPE_CHECKING

from showctl.engine.game import Game
from showctl.engine.registry import rules_of
from showctl.engine.setup import GamePlan, ShowPlan
from showctl.log.report.audit import AuditLine, audit
from showctl.log.report.clues import clue_histories
from showctl.log.report.journal import Entry, Journal
from showctl.log.report.people import holders
from showctl.log.report.standings import Standing, game_standings, leavers, overall_standings
from showctl.protocol.disputes import ClueHistory

if TYPE_CHECKING:
    from showctl.log.report.crowd import CrowdResults


@dataclass
class GameResult:
    number: int
    plan: GamePlan
    format: str
    state: Game
    standings: list[Standing]
    clues: list[ClueHistory]
    steps: list[Entry]
    """Those that stand, without the practice."""
    opening: Entry
    leavers: list[Standing]
    names: Mapping[int, str]
    """Everybody's latest, by person."""
    carried_over: Mapping[int, int]
    """The score that each player began with, if the game carries scores over."""

    def holders(self, player: int) -> list[str]:
        """The names of those who held a player's seat in this game, in order."""
        games = (self.opening.game, *(step.game for step in self.steps), self.state)
        people = (holders(game).get(player) for game in games)
        return [self.names[person] for person, _ in groupby(each for each in people if each is not None)]

    @property
    def statistics(self) -> list[str]:
        return list(dict.fromkeys(name for standing in self.standings for name in standing.statistics))


@dataclass
class Results:
    show: str
    plan: ShowPlan
    ended: bool
    damage: str
    games: list[GameResult]
    overall: list[Standing]
    """Empty unless the show is an evening of several games."""
    lines: list[AuditLine]
    names: set[str]
    """Everybody's, former ones included, and the headings of the clues."""
    crowd: "CrowdResults | None" = None

    @property
    def unranked(self) -> list[Standing]:
        """Those who left every game that they played in, as they left the last."""
        ranked = {standing.player for standing in self.overall}
        leavers = (leaver for game in self.games for leaver in game.leavers if leaver.player not in ranked)
        return list({leaver.player: leaver for leaver in leavers}.values())

    @property
    def corrections(self) -> list[AuditLine]:
        return [line for line in self.lines if line.correction]


def results_of(journal: Journal) -> Results:
    show = journal.show
    games = [_game_result(journal, number, game) for number, game in journal.games()]
    clues = [clue for game in games for clue in game.clues]
    overall = overall_standings(show, clues) if len(show.plan.games) > 1 else []
    names = {player.name for entry in journal.entries for player in entry.game.players}
    names |= {entry.card.heading for entry in journal.entries if entry.card}
    results = Results(show.id, show.plan, show.ended, journal.damage, games, overall, list(audit(journal)), names)
    if show.evening.crowd:
        from showctl.log.report.crowd import crowd_results  # NumPy is slow to import.

        results.crowd = crowd_results(show)
    return results


def time_of_day(wall: float) -> datetime:
    """In this machine's time zone."""
    return datetime.fromtimestamp(wall, UTC).astimezone()


def _game_result(journal: Journal, number: int, game: Game) -> GameResult:
    plan = journal.show.plan.games[number - 1]
    rules, clues = rules_of(plan), clue_histories(journal, number)
    standings = game_standings(game, rules, clues, rehearsal=journal.show.plan.rehearsal)
    if game.by_crowd:
        # Only a show with a crowd needs numpy, which is slow to load.
        from showctl.log.report.contest import contest_standings

        standings = contest_standings(journal.show, number, is_over=game.over)
    steps = [entry for entry in journal.steps if entry.record.game == number and not entry.practice]
    opening = journal.entries[0] if number == 1 else steps[0]
    carried: dict[int, int] = {}
    if plan.carry_scores and number > 1:
        for entry in journal.entries[opening.record.seq - 1 :]:
            if entry.record.game == number:
                carried = {**entry.game.scores, **carried}
    left, names = leavers(journal.show, number, game, clues), journal.show.evening.roster.names
    return GameResult(number, plan, rules.title, game, standings, clues, steps, opening, left, names, carried)
