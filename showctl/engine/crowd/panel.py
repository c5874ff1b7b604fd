"""What every screen is told of the crowd. Nothing in it reflects an answer before its question is revealed."""

from collections.abc import Callable, Iterator, Sequence

import numpy

from showctl.engine.crowd.groups import AnswerGroup, answer_groups
from showctl.engine.crowd.marking import marked
from showctl.engine.crowd.names import name_on_air
from showctl.engine.crowd.questions import asked_on_air, counted, crowd_timer
from showctl.engine.crowd.scoring import Numbers, Outcome, standings
from showctl.engine.crowd.state import Asked, Crowd
from showctl.engine.show import Show
from showctl.protocol.crowd import CrowdPanel, CrowdQuestion, CrowdResult, Leader, Tally

LEADERS_SHOWN = 10


def crowd_panel(show: Show) -> CrowdPanel:
    crowd, questions = show.evening.crowd, counted(show)
    assert crowd
    now, before = standings(show, questions), standings(show, questions[:-1])
    teams, hidden_name = crowd.plan.teams, show.game.say("Guest {number}")

    def guest_name(number: int) -> str:
        return name_on_air(crowd.guest(number), number, hidden_name)

    def guest_team(number: int) -> str:
        return teams[crowd.guest(number).team - 1].name if teams else ""

    def team_name(number: int) -> str:
        return teams[number - 1].name

    seated_teams, question = int(numpy.count_nonzero(now.team_sizes)), None
    if asked := asked_on_air(show):
        position = next((position for position, each in enumerate(questions, 1) if each is asked), 0)
        outcome = standings(show, questions[:position]).latest if position else None
        question = CrowdQuestion(
            asked.id,
            asked.is_wager,
            asked.is_open,
            asked.count,
            seated_teams if crowd.plan.shares_answers else crowd.joined - len(asked.opened.on_stage),
            crowd_timer(crowd),
            outcome and _result(crowd, outcome, guest_team if crowd.plan.shares_answers else guest_name),
        )
    guests = _leaders(now.scores, now.ranks, before.scores, before.ranks, guest_name, guest_team)
    return CrowdPanel(
        is_game=show.game.by_crowd,
        joined=crowd.joined,
        teams_joined=seated_teams,
        doors_open=crowd.doors_open,
        questions_played=len(questions),
        question=question,
        guests=() if crowd.plan.shares_answers else tuple(guests),
        teams=tuple(_leaders(now.team_scores, now.team_ranks, before.team_scores, before.team_ranks, team_name)),
    )


def _leaders(
    scores: Numbers,
    ranks: Numbers,
    earlier_scores: Numbers,
    earlier_ranks: Numbers,
    name: Callable[[int], str],
    team: Callable[[int], str] = lambda number: "",
) -> Iterator[Leader]:
    ranked = numpy.flatnonzero(ranks)
    for number in ranked[numpy.argsort(ranks[ranked], kind="stable")[:LEADERS_SHOWN]].tolist():
        figures = (int(each[number]) for each in (scores, ranks, earlier_scores, earlier_ranks))
        yield Leader(number, name(number), team(number), *figures)


def _result(crowd: Crowd, outcome: Outcome, name: Callable[[int], str]) -> CrowdResult:
    asked = outcome.asked
    groups, right = answer_groups(crowd, asked), numpy.flatnonzero(outcome.right)
    fastest = int(right[outcome.milliseconds[right].argmin()]) if len(right) else 0
    return CrowdResult(
        answered=sum(group.entrants for group in groups),
        right=sum(group.entrants for group in groups if group.right),
        tallies=tuple(_tallies(asked, groups)),
        fastest=name(fastest) if fastest else "",
        fastest_seconds=int(outcome.milliseconds[fastest]) / 1000,
    )


def _tallies(asked: Asked, groups: Sequence[AnswerGroup]) -> Iterator[Tally]:
    by_key = {group.key: group for group in groups}
    for key, text in {choice: choice for choice in asked.question.choices}.items() or asked.aired.items():
        group = by_key.get(key)
        yield Tally(
            text, group.entrants if group else 0, group.right if group else marked(asked.question, text).mark == "right"
        )
