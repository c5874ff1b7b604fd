"""Guests' standings and results, as workers are sent them. They count only what has been revealed."""

from collections.abc import Iterator, Sequence

import numpy

from showctl.controller.crowd.scenes import crowd_of
from showctl.controller.crowd.seats import Seats
from showctl.engine.crowd.answering import text_given
from showctl.engine.crowd.questions import asked_on_air, counted
from showctl.engine.crowd.scoring import standings
from showctl.engine.crowd.state import Asked
from showctl.engine.show import Show
from showctl.protocol.crowd_wire import (
    NO_ANSWER,
    RIGHT,
    WRONG,
    Correction,
    Guest,
    Response,
    Result,
    Standings,
    TeamStanding,
)


def standings_of(show: Show, questions: Sequence[Asked]) -> Standings:
    crowd, now = crowd_of(show), standings(show, questions)
    teams = zip(crowd.plan.teams, now.team_scores[1:].tolist(), now.team_ranks[1:].tolist(), strict=True)
    return Standings(
        now.scores.tolist(),
        now.ranks.tolist(),
        crowd.joined,
        {team.name: TeamStanding(score, rank) for team, score, rank in teams if rank},
        _result(show, questions) if questions else None,
    )


def corrections(before: Show, show: Show) -> Iterator[Correction]:
    """For the questions that no longer count, and the earlier ones whose verdicts have changed."""
    old, new = counted(before), counted(show)
    places = {asked.id: place for place, asked in enumerate(old, 1)}
    for gone in sorted(places.keys() - {asked.id for asked in new}):
        yield Correction(Result(str(gone), "", b"", []), None)
    for place, asked in enumerate(new[:-1], 1):
        if asked.id not in places:
            yield Correction(_result(show, new[:place]), None)
        elif old[places[asked.id] - 1] is not asked:
            was, result = _result(before, old[: places[asked.id]]), _result(show, new[:place])
            pairs = enumerate(zip(was.verdicts, result.verdicts, strict=False))
            yield Correction(result, [guest for guest, (first, second) in pairs if first != second])


def response_of(asked: Asked | None, entrant: int, by: str = "") -> Response | None:
    if asked is None or not (text := text_given(asked, entrant)):
        return None
    return Response(str(asked.id), amount=int(text), by=by) if asked.is_wager else Response(str(asked.id), text, by=by)


def guests_of(show: Show, numbers: Sequence[int], seats: Seats) -> Iterator[Guest]:
    if not numbers:
        return
    crowd, now, asked = crowd_of(show), standings(show), asked_on_air(show)
    wagers = asked if asked and asked.is_wager else None
    if asked and asked.opened.kind == "wagered-answer":
        wagers = next(each for each in reversed(crowd.asked) if each.is_wager and each.opened.game == asked.opened.game)
    for number in numbers:
        guest, entrant = crowd.guest(number), crowd.entrant(number)
        yield Guest(
            guest.key,
            number,
            guest.name,
            crowd.plan.teams[guest.team - 1].name if guest.team else "",
            int(now.scores[number]),
            int(now.ranks[number]),
            guest.removed,
            seats.of_guest(crowd, number),
            response_of(None if asked is wagers else asked, entrant),
            response_of(wagers, entrant),
        )


def _result(show: Show, questions: Sequence[Asked]) -> Result:
    """That of the last of them."""
    outcome = standings(show, questions).latest
    assert outcome
    verdicts = numpy.where(outcome.right, RIGHT, numpy.where(outcome.answered, WRONG, NO_ANSWER)).astype(numpy.uint8)
    return Result(str(outcome.asked.id), outcome.asked.question.response, verdicts.tobytes(), outcome.points.tolist())
