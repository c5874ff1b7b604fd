"""Guests, scores and a link for the preview of a show with a crowd."""

from msgspec import structs

from showctl.engine.crowd.names import generated_name
from showctl.engine.crowd.plan import CrowdPlan
from showctl.engine.setup import ShowPlan
from showctl.protocol.crowd import CrowdPanel, Leader, Place
from showctl.protocol.views import View, money

LINK = "http://example.com/QUIZ"
GUESTS, LEADERS, SCORE_STEP = 120, 10, 400


def made_up_crowd(panel: CrowdPanel, plan: CrowdPlan) -> CrowdPanel:
    guests = _leaders([] if plan.shares_answers else [generated_name(number) for number in range(LEADERS)])
    teams = _leaders([team.name for team in plan.teams[:LEADERS]])
    podium = tuple(Place(each.rank, (each.name,), 1, each.score) for each in (teams or guests)[:3])
    counts = {"joined": GUESTS, "teams_joined": min(GUESTS, len(plan.teams)), "questions_played": 1}
    return structs.replace(panel, guests=guests, teams=teams, podium=podium, link=LINK, **counts)


def with_made_up_winners(view: View, plan: ShowPlan) -> View:
    """The finale gives the crowd's own games to its made-up leader."""
    if not (view.crowd and view.slide and view.slide.template == "winners"):
        return view
    leader, rows = view.crowd.contestants[0], list(view.slide.rows)
    for index, (game, row) in enumerate(zip(plan.games[: view.game], rows, strict=False)):
        if game.by_crowd:
            rows[index] = structs.replace(row, text=leader.name, amount=money(view.currency, leader.score))
    return structs.replace(view, slide=structs.replace(view.slide, rows=tuple(rows)))


def _leaders(names: list[str]) -> tuple[Leader, ...]:
    scores = range(SCORE_STEP * len(names), 0, -SCORE_STEP)
    ranked = enumerate(zip(names, scores, strict=True), 1)
    return tuple(Leader(rank, name, "", score, rank, score, rank) for rank, (name, score) in ranked)
