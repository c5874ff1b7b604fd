"""Corrects a score in a game that the crowd plays: a table's, or a guest's if the show has no teams."""

import numpy

from showctl.engine.common import CrowdAdjusted
from showctl.engine.crowd.advancing import entrant_called
from showctl.engine.crowd.questions import counted
from showctl.engine.crowd.scoring import standings
from showctl.engine.game import CrowdAdjustment
from showctl.engine.show import Show
from showctl.protocol.actions import Choice, Input
from showctl.protocol.commands import MAX_TEXT_CHARACTERS, Refusal

MAX_TABLES_OFFERED = 30
"""With more, the name is typed."""


def entrant_input(show: Show) -> Input:
    """Tables keep the show's order, so that none moves while a form is open."""
    assert show.plan.crowd
    teams, seated = show.plan.crowd.teams, numpy.flatnonzero(standings(show).team_sizes).tolist()
    if not 0 < len(seated) <= MAX_TABLES_OFFERED:
        return Input("text", "Table" if teams else "Guest", high=MAX_TEXT_CHARACTERS)
    names = (teams[number - 1].name for number in seated)
    return Input("choice", "Table", choices=tuple(Choice((name,), name) for name in names))


def adjusted(show: Show, name: str, amount: int, reason: str) -> CrowdAdjusted:
    """A score stops at zero."""
    assert show.plan.crowd
    has_teams, entrant, now = bool(show.plan.crowd.teams), entrant_called(show, name), standings(show)
    if entrant is None or (has_teams and not entrant.team):
        raise Refusal(f"There is no {'table' if has_teams else 'guest'} '{name}'.")
    if has_teams and not now.team_sizes[entrant.team]:
        raise Refusal(f"Nobody has joined {entrant.name}, so it has no score.")
    score = int(now.team_scores[entrant.team] if has_teams else now.scores[entrant.guest])
    latest = max((asked.id for asked in counted(show)), default=0)
    adjustment = CrowdAdjustment(entrant.team or entrant.guest, max(amount, -score), latest)
    return CrowdAdjusted(adjustment, entrant.name, reason)
