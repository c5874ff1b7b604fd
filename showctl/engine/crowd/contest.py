"""The crowd as contestants: its tables, or its guests if the show has no teams."""

from typing import NamedTuple

import numpy

from showctl.engine.crowd.names import name_on_air
from showctl.engine.crowd.plan import MAX_TEAMS
from showctl.engine.crowd.questions import counted
from showctl.engine.crowd.scoring import Numbers, Standings, by_entrant, standings
from showctl.engine.show import Show


class Entrant(NamedTuple):
    guest: int
    team: int
    """One of the two is 0."""
    name: str
    """As it may be shown."""
    score: int
    rank: int


def standings_after(show: Show, game: int) -> Standings:
    """With the questions of that game and those before it."""
    return standings(show, [asked for asked in counted(show) if asked.opened.game <= game], game)


def leaderboard(show: Show, game: int, most: int = MAX_TEAMS, worst_rank: int | None = None) -> list[Entrant]:
    """The best as of that game, best first."""
    if (crowd := show.evening.crowd) is None:
        return []
    now, teams, hidden_name = standings_after(show, game), crowd.plan.teams, show.game.say("Guest {number}")
    scores, ranks = (now.team_scores, now.team_ranks) if teams else (now.scores, now.ranks)
    ranked = numpy.flatnonzero((ranks > 0) & (ranks <= (worst_rank or len(ranks))))
    best = ranked[numpy.argsort(ranks[ranked], kind="stable")[:most]]
    figures = zip(best.tolist(), scores[best].tolist(), ranks[best].tolist(), strict=True)
    if teams:
        return [Entrant(0, team, teams[team - 1].name, score, rank) for team, score, rank in figures]
    return [
        Entrant(guest, 0, name_on_air(crowd.guest(guest), guest, hidden_name), score, rank)
        for guest, score, rank in figures
    ]


def best_of(show: Show, game: int, count: int) -> list[Entrant]:
    """So many of those who have scored, and any who are tied with the last of them."""
    limit = show.plan.crowd.limit if show.plan.crowd else 0
    return [each for each in leaderboard(show, game, limit, worst_rank=count) if each.score > 0]


def crowd_winners(show: Show, game: int) -> list[Entrant]:
    return best_of(show, game, 1)


def tallies(show: Show, game: int) -> tuple[Numbers, Numbers]:
    """How many right answers and wrong ones each table has given as of that game, or each guest, by id."""
    crowd = show.evening.crowd
    assert crowd
    plan, guests = crowd.plan, enumerate(crowd.guests, 1)
    owners = numpy.array([0, *(0 if each.removed else each.team or number for number, each in guests)])
    owners = numpy.arange(len(plan.teams) + 1) if plan.shares_answers else owners
    totals = numpy.zeros((3, len(plan.teams or crowd.guests) + 1), numpy.int64)
    for asked in (each for each in counted(show) if each.opened.game <= game):
        rows = numpy.array([0, *(1 if asked.is_right(answer) else 2 for answer in asked.answers)])
        numpy.add.at(totals, (rows[by_entrant(asked.given, numpy.arange(len(owners)))], owners), 1)
    return totals[1], totals[2]
