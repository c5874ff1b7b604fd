"""A question's answers in groups, as the judge rules on them and the display counts them."""

from typing import NamedTuple

import numpy

from showctl.engine.crowd.events import Mark
from showctl.engine.crowd.state import Asked, Crowd


class AnswerGroup(NamedTuple):
    key: str
    text: str
    """The way that most of its entrants wrote it."""
    entrants: int
    mark: Mark
    right: bool
    ruled: bool
    """The judge has given a verdict."""

    @property
    def doubtful(self) -> bool:
        return self.mark in ("slip", "near") and not self.ruled


def absent_entrants(crowd: Crowd) -> tuple[int, ...]:
    """Removed guests or, where a team has one answer, the teams that have no guests."""
    if crowd.plan.shares_answers:
        present = {guest.team for guest in crowd.guests if not guest.removed}
        return tuple(team for team in range(1, len(crowd.plan.teams) + 1) if team not in present)
    return tuple(number for number, guest in enumerate(crowd.guests, 1) if guest.removed) if crowd.removed else ()


class Grouping:
    """Counts in arrays, since there may be thousands of groups. A group's id is the position of its first answer."""

    def __init__(self, asked: Asked, absent: tuple[int, ...]) -> None:
        self.asked, self.absent = asked, absent
        answers, size = asked.answers, len(asked.answers)
        given = numpy.frombuffer(asked.given, numpy.uintc).astype(numpy.int64)
        given[[entrant for entrant in absent if entrant < len(given)]] = 0
        counts = numpy.bincount(given, minlength=size + 1)[1:]
        firsts: dict[str, int] = {}
        ids = numpy.array([firsts.setdefault(each.group, place) for place, each in enumerate(answers)], numpy.int64)
        self._totals = numpy.bincount(ids, counts, size).astype(numpy.int64)
        by_count = numpy.argsort(-counts, kind="stable")
        groups, places = numpy.unique(ids[by_count], return_index=True)
        self._commonest = numpy.arange(size)
        self._commonest[groups] = by_count[places]
        unsure = [each.mark in ("slip", "near") and each.group not in asked.rulings for each in answers]
        doubtful = numpy.array(unsure, bool)[self._commonest] & (self._totals > 0)
        self.doubtful = int(doubtful.sum())
        in_order = numpy.lexsort((-self._totals, ~doubtful))
        is_listed = self._totals > 0
        # An answer that is on air must stay within the crew's reach, even once nobody gives it.
        is_listed[[firsts[key] for key in asked.aired if key in firsts]] = True
        self.order = in_order[is_listed[in_order]]
        """The ids of the doubtful groups first, and then of the largest."""

    def group(self, id: int) -> AnswerGroup:
        asked, answer = self.asked, self.asked.answers[self._commonest[id]]
        ruled = answer.group in asked.rulings
        return AnswerGroup(answer.group, answer.text, int(self._totals[id]), answer.mark, asked.is_right(answer), ruled)


def answer_groups(crowd: Crowd, asked: Asked) -> list[AnswerGroup]:
    """The doubtful ones first, and then the largest. Changed answers and removed guests are left out."""
    grouping = Grouping(asked, absent_entrants(crowd))
    return [group for group in map(grouping.group, grouping.order.tolist()) if group.entrants]
