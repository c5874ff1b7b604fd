"""The crowd's part of a report: guests, teams, and how each question was answered."""

from dataclasses import dataclass

import numpy

from showctl.engine.crowd.groups import AnswerGroup, answer_groups
from showctl.engine.crowd.questions import counted
from showctl.engine.crowd.scoring import by_entrant, standings
from showctl.engine.crowd.state import Asked, Crowd
from showctl.engine.show import Show


@dataclass(frozen=True)
class GuestResult:
    id: int
    name: str
    team: str
    score: int
    rank: int
    right: int
    hidden: bool


@dataclass(frozen=True)
class TeamResult:
    id: int
    name: str
    guests: int
    score: int
    rank: int
    right: int
    """Its shared answers that were right, or else all its guests'."""


@dataclass(frozen=True)
class QuestionResult:
    asked: Asked
    counts: bool
    """It was revealed, and is neither undone, swapped out nor void."""
    answered: int
    right: int
    rulings: list[AnswerGroup]
    """The groups of answers that the judge ruled on."""

    @property
    def title(self) -> str:
        return self.asked.question.category or ""


@dataclass(frozen=True)
class CrowdResults:
    guests: list[GuestResult]
    """Best first, without those who were removed."""
    teams: list[TeamResult]
    """Best first, without those that nobody joined."""
    questions: list[QuestionResult]
    removed: int
    shares_answers: bool


def crowd_results(show: Show) -> CrowdResults:
    crowd, scoring = show.evening.crowd, counted(show)
    assert crowd
    now, plan, right = standings(show, scoring), crowd.plan, _right_counts(crowd, scoring)
    guests, team_right = [], [0] * (len(plan.teams) + 1)
    for number, guest in enumerate(crowd.guests, 1):
        if not guest.removed:
            team = plan.teams[guest.team - 1].name if guest.team else ""
            figures = int(now.scores[number]), int(now.ranks[number]), right[number]
            guests.append(GuestResult(number, guest.name, team, *figures, guest.hidden))
            team_right[guest.team] = right[number] + (0 if plan.shares_answers else team_right[guest.team])
    sizes, scores, ranks = (each.tolist() for each in (now.team_sizes, now.team_scores, now.team_ranks))
    teams = [
        TeamResult(number, team.name, sizes[number], scores[number], ranks[number], team_right[number])
        for number, team in enumerate(plan.teams, 1)
        if sizes[number]
    ]
    ids = {asked.id for asked in scoring}
    return CrowdResults(
        sorted(guests, key=lambda guest: guest.rank),
        sorted(teams, key=lambda team: team.rank),
        [_question(crowd, asked, counts=asked.id in ids) for asked in crowd.asked if not asked.is_wager],
        crowd.removed,
        plan.shares_answers,
    )


def _right_counts(crowd: Crowd, questions: list[Asked]) -> list[int]:
    """By guest."""
    entrants = numpy.array([0, *map(crowd.entrant, range(1, len(crowd.guests) + 1))])
    counts = numpy.zeros(len(entrants), numpy.int64)
    for asked in questions:
        counts += numpy.array([False, *map(asked.is_right, asked.answers)])[by_entrant(asked.given, entrants)]
    return list(map(int, counts))


def _question(crowd: Crowd, asked: Asked, *, counts: bool) -> QuestionResult:
    groups = answer_groups(crowd, asked)
    answered, right = sum(each.entrants for each in groups), sum(each.entrants for each in groups if each.right)
    return QuestionResult(asked, counts, answered, right, [each for each in groups if each.ruled])
