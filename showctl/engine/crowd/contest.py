"""The crowd as contestants: its tables, or its guests if the show has no teams."""

from typing import NamedTuple

import numpy

from showctl.engine.crowd.names import name_on_air
from showctl.engine.crowd.plan import MAX_TEAMS
from showctl.engine.crowd.questions import counted
from showctl.engine.crowd.scoring import Standings, standings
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
    return standings(show, [asked for asked in counted(show) if asked.opened.game <= game])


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
