"""Guests' and teams' points and ranks. Each array is indexed by id, so its first element is unused."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy
from numpy.typing import NDArray

from showctl.engine.crowd.events import Guest
from showctl.engine.crowd.plan import CrowdPlan
from showctl.engine.crowd.questions import counted
from showctl.engine.crowd.state import Asked
from showctl.engine.game import CrowdAdjustment
from showctl.engine.show import Show

Numbers = NDArray[numpy.int64]
T = TypeVar("T")


class Outcome(NamedTuple):
    """What one question came to, by guest."""

    asked: Asked
    answered: NDArray[numpy.bool_]
    right: NDArray[numpy.bool_]
    points: Numbers
    milliseconds: Numbers


class Standings(NamedTuple):
    scores: Numbers
    ranks: Numbers
    """From 1. Equal scores share one, and a removed guest has 0."""
    team_scores: Numbers
    team_ranks: Numbers
    """A team without guests has 0."""
    team_sizes: Numbers
    latest: Outcome | None
    """Of the last question that counts."""


@dataclass(frozen=True, eq=False)
class _Same(Generic[T]):
    """A cache's key that compares by identity, since thousands of guests are slow to compare."""

    value: T

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def adjustments(show: Show, last_game: int | None = None) -> tuple[CrowdAdjustment, ...]:
    """Those of the games up to that one, or else of all."""
    games = (*show.real_play.finished, show.real_play.game)[:last_game]
    return tuple(each for game in games for each in game.crowd_adjustments)


def standings(show: Show, questions: Sequence[Asked] | None = None, last_game: int | None = None) -> Standings:
    """After these questions, or else all that count, and the adjustments up to that game.

    It is the same object for as long as nothing changes it.
    """
    crowd = show.evening.crowd
    assert crowd
    questions = counted(show) if questions is None else questions
    games = {each.opened.game for each in questions if each.opened.kind == "wagered-answer"}
    wagers = [each for each in crowd.asked if each.is_wager and each.opened.game in games]
    asked = tuple(map(_Same, (*wagers, *questions)))
    return _standings(crowd.plan, _Same(crowd.guests), asked, adjustments(show, last_game))


def wager_limit(wagers: Asked, score: int) -> int:
    return max(score, wagers.opened.value)


@lru_cache(maxsize=8)
def _standings(
    plan: CrowdPlan,
    guests: _Same[tuple[Guest, ...]],
    questions: tuple[_Same[Asked], ...],
    adjusted: tuple[CrowdAdjustment, ...],
) -> Standings:
    teams = numpy.array([0, *(0 if guest.removed else guest.team for guest in guests.value)])
    present = numpy.array([False, *(not guest.removed for guest in guests.value)])
    entrants = teams if plan.shares_answers else numpy.arange(len(present)) * present
    scores, latest, wagers = numpy.zeros(len(present), numpy.int64), None, {}
    made_up = numpy.zeros(len(plan.teams) + 1)
    # Where a team's guests have scores of their own, an adjustment is the team's alone.
    for_teams, waiting = (adjusted, ()) if plan.teams and not plan.shares_answers else ((), adjusted)
    for asked in (each.value for each in questions):
        if asked.is_wager:
            wagers[asked.opened.game] = asked
            continue
        scores = _adjusted(scores, entrants, (each for each in waiting if each.after < asked.id))
        waiting = tuple(each for each in waiting if each.after >= asked.id)
        given = by_entrant(asked.given, entrants)
        right, spans = _verdicts(_Same(asked))[given], by_entrant(asked.milliseconds, entrants)
        if asked.opened.kind == "wagered-answer":
            points = _wagered_points(wagers[asked.opened.game], entrants, scores, right)
        else:
            points = _worth(plan, asked, spans) * right
        scores, latest = scores + points, Outcome(asked, given > 0, right, points, spans)
        if asked.opened.on_stage:
            made_up += _made_up(asked, teams, points, len(made_up))
    scores = _adjusted(scores, entrants, waiting)
    sizes = numpy.bincount(teams[teams > 0], minlength=len(plan.teams) + 1)
    team_scores = _team_scores(plan, teams * _has_played(latest, scores), scores, made_up)
    team_scores = _adjusted(team_scores, numpy.arange(len(sizes)), for_teams)
    return Standings(scores, _ranks(scores, present), team_scores, _ranks(team_scores, sizes > 0), sizes, latest)


def _adjusted(scores: Numbers, entrants: Numbers, adjusted: Iterable[CrowdAdjustment]) -> Numbers:
    for each in adjusted:
        scores = numpy.maximum(scores + each.amount * (entrants == each.entrant), 0)
    return scores


def by_entrant(packed: bytes, entrants: Numbers) -> Numbers:
    """With 0 for an entrant who came after the last that answered."""
    known = numpy.append(numpy.frombuffer(packed, numpy.uintc), 0).astype(numpy.int64)
    return known[numpy.minimum(entrants, len(known) - 1)]


@lru_cache(maxsize=512)
def _verdicts(asked: _Same[Asked]) -> NDArray[numpy.bool_]:
    return numpy.array([False, *map(asked.value.is_right, asked.value.answers)])


def _worth(plan: CrowdPlan, asked: Asked, milliseconds: Numbers) -> Numbers:
    """A speed bonus lowers it from the full value to half over the clock."""
    has_bonus = plan.speed_bonus and plan.seconds
    used = numpy.minimum(milliseconds / (1000 * plan.seconds), 1) if has_bonus else numpy.zeros(len(milliseconds))
    return _rounded(asked.opened.value * (1 - used / 2))


def _wagered_points(wagers: Asked, entrants: Numbers, scores: Numbers, right: NDArray[numpy.bool_]) -> Numbers:
    """A correction may have lowered what a guest could stake. A loss stops at zero."""
    staked = numpy.clip(by_entrant(wagers.given, entrants) - 1, 0, numpy.maximum(scores, wagers.opened.value))
    return numpy.where(right, staked, -numpy.minimum(staked, scores))


def _has_played(latest: Outcome | None, scores: Numbers) -> NDArray[numpy.bool_]:
    """A latecomer counts for their team from the next question, so that joining never changes a result."""
    played: NDArray[numpy.bool_] = (numpy.arange(len(scores)) <= (latest.asked.guests if latest else 0)) | (scores > 0)
    return played


def _made_up(asked: Asked, teams: Numbers, points: Numbers, length: int) -> NDArray[numpy.floating]:
    """By team: what keeps its average from falling because some of its guests are on stage."""
    away = numpy.bincount(teams[list(asked.opened.on_stage)], minlength=length)
    playing = numpy.bincount(teams[: asked.guests + 1], minlength=length) - away
    share: NDArray[numpy.floating] = away / numpy.maximum(playing, 1)
    return numpy.bincount(teams, points, minlength=length) * share


def _team_scores(plan: CrowdPlan, teams: Numbers, scores: Numbers, made_up: NDArray[numpy.floating]) -> Numbers:
    result = numpy.zeros(len(made_up), numpy.int64)
    combine = numpy.add if plan.team_score in ("average", "total") else numpy.maximum
    combine.at(result, teams[teams > 0], scores[teams > 0])
    if plan.team_score != "average":
        return result
    sizes = numpy.bincount(teams, minlength=len(result))
    return _rounded((result + made_up) / numpy.maximum(sizes, 1)) * (numpy.arange(len(result)) > 0)


def _rounded(amounts: NDArray[numpy.floating]) -> Numbers:
    """A half goes up."""
    return numpy.floor(amounts + 0.5).astype(numpy.int64)


def _ranks(scores: Numbers, ranked: NDArray[numpy.bool_]) -> Numbers:
    ascending = numpy.sort(scores[ranked])
    ranks: Numbers = (1 + len(ascending) - numpy.searchsorted(ascending, scores, side="right")) * ranked
    return ranks
