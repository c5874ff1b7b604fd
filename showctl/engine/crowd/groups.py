"""A question's answers in groups, as the judge rules on them and the display counts them."""

from collections import Counter
from typing import NamedTuple

import numpy

from showctl.engine.crowd.events import Mark, Marked
from showctl.engine.crowd.scoring import by_entrant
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


def answer_groups(crowd: Crowd, asked: Asked) -> list[AnswerGroup]:
    """The doubtful ones first, and then the largest. Changed answers and removed guests are left out."""
    present = {crowd.entrant(number) for number, guest in enumerate(crowd.guests, 1) if not guest.removed}
    counts = Counter[int](by_entrant(asked.given, numpy.fromiter(present, numpy.int64)).tolist())
    commonest: dict[str, Marked] = {}
    totals = Counter[str]()
    for given, count in counts.most_common():
        if given:
            answer = asked.answers[given - 1]
            commonest.setdefault(answer.group, answer)
            totals[answer.group] += count
    groups = (
        AnswerGroup(key, answer.text, totals[key], answer.mark, asked.is_right(answer), key in asked.rulings)
        for key, answer in commonest.items()
    )
    return sorted(groups, key=lambda group: (not group.doubtful, -group.entrants, group.key))
