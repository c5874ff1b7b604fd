"""The standings and the clues of a game that the crowd played."""

from collections.abc import Sequence

from msgspec import structs

from showctl.engine.crowd.contest import leaderboard, tallies
from showctl.engine.crowd.groups import answer_groups
from showctl.engine.crowd.questions import counted
from showctl.engine.show import Show
from showctl.log.report.standings import Standing
from showctl.protocol.disputes import ClueHistory


def contest_standings(show: Show, number: int, *, is_over: bool) -> list[Standing]:
    """The best 500. One who has had a seat under the same name has that person's id, and the others' are negative."""
    assert show.evening.crowd
    names, rehearsal = show.evening.roster.names, show.plan.rehearsal
    seated = {names[person]: person for person in show.evening.crowd.seats}
    (right, wrong), standings = tallies(show, number), []
    for each in leaderboard(show, number):
        own = each.team or each.guest
        player = seated.get(each.name, -own)
        wins = int(is_over and not rehearsal and each.rank == 1 and each.score > 0)
        place = None if rehearsal else each.rank
        standings.append(Standing(player, each.name, place, each.score, wins, int(right[own]), int(wrong[own])))
    return standings


def with_contest_results(show: Show, number: int, clues: Sequence[ClueHistory]) -> list[ClueHistory]:
    crowd, results = show.evening.crowd, {}
    assert crowd
    for asked in (each for each in counted(show) if each.opened.game == number):
        groups = answer_groups(crowd, asked)
        right, answered = (sum(each.entrants for each in groups if each.right or not only) for only in (True, False))
        results[asked.opened.slot] = f"{right:,} of {answered:,} right" if answered else "No answer"
    return [
        clue if clue.undone else structs.replace(clue, result=results.get(clue.slot, clue.result)) for clue in clues
    ]
