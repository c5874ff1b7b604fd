"""Puts the crowd's scores on the stage of a game that it plays, since its format does not know them."""

from collections.abc import Iterator

from msgspec import structs

from showctl.engine.crowd.contest import leaderboard
from showctl.engine.crowd.panel import LEADERS_SHOWN
from showctl.engine.crowd.questions import offer_on_air
from showctl.engine.show import Show
from showctl.engine.winners import winners_of
from showctl.protocol.crowd import CrowdPanel
from showctl.protocol.panels import Banner, Score, Stage
from showctl.protocol.roles import Viewer

WAGERS_CLOSED = "Wagers cannot open again once they have closed. Go on with those that are in."
ANSWERS_CLOSED = "Answers cannot open again. Go on with those that are in, or swap the question for a spare."
TIED = "{names} are tied for first. To break the tie, adjust a score."


def with_contest(show: Show, stage: Stage, panel: CrowdPanel, viewer: Viewer) -> Stage:
    game, question = show.game, panel.question
    if game.over and not show.play.interval:
        stage = _with_winners(show, stage, viewer)
    if stage.banner and stage.banner.kind in ("standings", "winner"):
        return structs.replace(stage, scores=tuple(_rows(show, has_won=stage.banner.kind == "winner")))
    if stage.result and question and (result := question.result):
        text = game.say("{right} of {count} right", right=f"{result.right:,}", count=f"{result.answered:,}")
        text = text if result.answered else game.say("No answer")
        prompt = (viewer.crew and question.is_last and _tie_advice(show)) or stage.prompt
        return structs.replace(stage, prompt=prompt, result=structs.replace(stage.result, text=text))
    if not (viewer.crew and question):
        return stage
    offer, what = offer_on_air(show), "wagers" if question.wagers else "answers"
    if offer and offer.state in ("open", "wagers") and not question.open:
        return structs.replace(stage, prompt=WAGERS_CLOSED if question.wagers else ANSWERS_CLOSED)
    if question.open and not question.entrants:
        return structs.replace(stage, prompt=f"{stage.prompt} Nobody has joined yet.")
    if question.open and question.answered >= question.entrants:
        return structs.replace(stage, prompt=f"All the {what} are in.")
    return stage


def _tie_advice(show: Show) -> str:
    winners = winners_of(show, show.play.number)
    return TIED.format(names=winners.text) if winners.names[1:] else ""


def _with_winners(show: Show, stage: Stage, viewer: Viewer) -> Stage:
    winners = winners_of(show, show.play.number)
    if not winners.names:
        return stage
    banner = Banner("winner", winners.text, show.game.say("Winner" if len(winners.names) == 1 else "Joint winners"))
    return structs.replace(stage, banner=banner, prompt=f"Congratulate {winners.text}!" if viewer.crew else "")


def _rows(show: Show, *, has_won: bool) -> Iterator[Score]:
    """Their ids are negative, so that none is taken for a player's."""
    seats = show.evening.crowd.seats if show.evening.crowd else {}
    through = [seats[each.person] for each in show.play.lineup or () if each.person in seats]
    for each in leaderboard(show, show.play.number, LEADERS_SHOWN):
        is_through = any(seat.stands_for(each.guest, each.team) for seat in through)
        is_marked = each.rank == 1 if has_won else is_through
        yield Score(-(each.team or each.guest), 0, each.name, each.score, winner=is_marked, place=each.rank)
