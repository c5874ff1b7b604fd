"""What every screen is told of the crowd. Nothing in it reflects an answer before its question is revealed."""

from collections.abc import Callable, Iterator, Sequence

import numpy

from showctl.engine.crowd.groups import AnswerGroup, answer_groups
from showctl.engine.crowd.marking import marked
from showctl.engine.crowd.names import name_on_air
from showctl.engine.crowd.questions import asked_for, counted_for, crowd_timer, offer_on_air
from showctl.engine.crowd.scoring import Numbers, Outcome, Standings, by_entrant, standings
from showctl.engine.crowd.state import Asked, Crowd
from showctl.engine.format import CrowdOffer
from showctl.engine.show import Show
from showctl.protocol.crowd import PODIUM_SECONDS, CrowdPanel, CrowdQuestion, CrowdResult, Leader, Place, Tally

LEADERS_SHOWN = 10
NAMES_ON_A_STEP = 3


def crowd_panel(show: Show) -> CrowdPanel:
    crowd, offer = show.evening.crowd, offer_on_air(show)
    assert crowd
    questions = counted_for(show, offer)
    now = standings(show, questions)
    # Once the winner is named, the places from before the last question would contradict that.
    before = now if show.game.by_crowd and show.game.over else standings(show, questions[:-1])
    teams, hidden_name = crowd.plan.teams, show.game.say("Guest {number}")

    def guest_name(number: int) -> str:
        return name_on_air(crowd.guest(number), number, hidden_name)

    def guest_team(number: int) -> str:
        return teams[crowd.guest(number).team - 1].name if teams else ""

    def team_name(number: int) -> str:
        return teams[number - 1].name

    question = None
    if offer and (asked := asked_for(show, offer)):
        entrants, name = _entrants(crowd, asked, now), guest_team if crowd.plan.shares_answers else guest_name
        position = next((position for position, each in enumerate(questions, 1) if each is asked), 0)
        outcome = standings(show, questions[:position]).latest if position else None
        question = CrowdQuestion(
            asked.id,
            asked.is_wager,
            asked.is_open,
            int(numpy.count_nonzero(by_entrant(asked.given, entrants))),
            len(entrants),
            crowd_timer(crowd),
            outcome and _result(show, crowd, offer, outcome, name),
            is_last=offer.final,
        )
    guests = _leaders(now.scores, now.ranks, before.scores, before.ranks, guest_name, guest_team)
    podium = (
        _podium(now.team_scores, now.team_ranks, team_name) if teams else _podium(now.scores, now.ranks, guest_name)
    )
    is_full = crowd.joined >= crowd.plan.limit
    return CrowdPanel(
        is_game=show.game.by_crowd,
        joined=crowd.joined,
        teams_joined=int(numpy.count_nonzero(now.team_sizes)),
        doors_open=crowd.doors_open,
        questions_played=len(questions),
        question=question,
        podium=tuple(podium),
        is_full=is_full,
        code_in_corner=crowd.corner_code and crowd.doors_open and not is_full and not show.all_shown,
        guests=() if crowd.plan.shares_answers else tuple(guests),
        teams=tuple(_leaders(now.team_scores, now.team_ranks, before.team_scores, before.team_ranks, team_name)),
    )


def _entrants(crowd: Crowd, asked: Asked, now: Standings) -> Numbers:
    """The ids of those who can answer: nobody who is removed or on stage, and no team without anybody else."""
    shares = crowd.plan.shares_answers
    playing = now.team_sizes.copy() if shares else numpy.minimum(now.ranks, 1)
    for guest in asked.opened.on_stage:
        playing[crowd.entrant(guest)] -= not crowd.guest(guest).removed
    # A team's answer counts even if the guest who gave it has left, and those who remain are on stage.
    has_answered = by_entrant(asked.given, numpy.arange(len(playing))) * now.team_sizes if shares else 0
    return numpy.flatnonzero(playing + has_answered)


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


def _podium(scores: Numbers, ranks: Numbers, name: Callable[[int], str]) -> Iterator[Place]:
    for rank in sorted(PODIUM_SECONDS):
        if len(sharing := numpy.flatnonzero((ranks == rank) & (scores > 0))):
            names = tuple(map(name, sharing[:NAMES_ON_A_STEP].tolist()))
            yield Place(rank, names, len(sharing), int(scores[sharing[0]]))


def _result(show: Show, crowd: Crowd, offer: CrowdOffer, outcome: Outcome, name: Callable[[int], str]) -> CrowdResult:
    asked = outcome.asked
    groups, right = answer_groups(crowd, asked), numpy.flatnonzero(outcome.right)
    fastest = int(right[outcome.milliseconds[right].argmin()]) if len(right) else 0
    answered, correct = sum(each.entrants for each in groups), sum(each.entrants for each in groups if each.right)
    return CrowdResult(
        answered=answered,
        right=correct,
        against_contestant=_against_contestant(show, offer, is_room_right=2 * correct >= answered) if answered else "",
        tallies=tuple(_tallies(asked, groups)),
        fastest=name(fastest) if fastest else "",
        fastest_seconds=int(outcome.milliseconds[fastest]) / 1000,
    )


def _against_contestant(show: Show, offer: CrowdOffer, *, is_room_right: bool) -> str:
    """The room is right if at least half of those who answered are."""
    game = show.real_play.game
    rulings = show.real_play.rules.rulings(game).get(offer.slot, ()) if offer.one_contestant else ()
    if (ruling := next((each for each in rulings if each.player in game.competitors), None)) is None:
        return ""
    name = game.name(ruling.player)
    if ruling.right and is_room_right:
        return game.say("{name} and the room both knew it", name=name)
    if ruling.right:
        return game.say("{name} beat the room", name=name)
    if is_room_right:
        return game.say("The room beat {name}", name=name)
    return game.say("It stumped {name} and the room", name=name)


def _tallies(asked: Asked, groups: Sequence[AnswerGroup]) -> Iterator[Tally]:
    by_key = {group.key: group for group in groups}
    for key, text in {choice: choice for choice in asked.question.choices}.items() or asked.aired.items():
        group = by_key.get(key)
        right = group.right if group else asked.is_right(marked(asked.question, text))
        yield Tally(text, group.entrants if group else 0, right)
