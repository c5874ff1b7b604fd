"""The promise that nothing shows early to anybody who is not crew."""

import re

from showctl.protocol.views import View
from simulation.history import BrokenPromise, Moment
from simulation.referee import Final

SECRET = re.compile(rb"<(?:clue|response|notes|written)[ \d.]*>")


def check_secrets(data: bytes, moment: Moment, who: str, person: int | None) -> None:
    """`data` is anything sent to the audience, a device or this person, while `moment` is the published one."""
    if found := SECRET.findall(data):
        leaked = {secret.decode() for secret in found} - _allowed(moment, person)
        if leaked:
            raise BrokenPromise(f"{who} was shown {', '.join(sorted(leaked))} early, at {moment}")


def check_final(view: View, moment: Moment, who: str, person: int | None) -> None:
    """Wagers and rulings are not text, so they are looked for where a view keeps them."""
    if moment.show.game_plan.format != "jeopardy":
        return
    final, own = moment.referee.table.question, moment.show.game.played_by(person)
    shown = final.shown if isinstance(final, Final) else frozenset()
    for answer in view.stage.answers:
        if answer.wager is not None and answer.player != own and ("wager", answer.player) not in shown:
            raise BrokenPromise(f"{who} was shown {answer.name}'s wager early, at {moment}")
        if answer.verdict and ("ruling", answer.player) not in shown:
            raise BrokenPromise(f"{who} was shown {answer.name}'s ruling early, at {moment}")


def _allowed(moment: Moment, person: int | None) -> set[str]:
    game, question = moment.show.game, moment.referee.table.question
    if question is None:
        return set()
    card, reader = game.question(question.slot), game.played_by(person)
    allowed = {card.clue} if question.clue_shown else set()
    if question.response_shown:
        allowed.add(card.response)
    for (slot, writer), writing in game.writings.items():
        is_public = writer in question.answers_shown and not writing.withheld
        if slot == question.slot and (is_public or writer == reader or (reader, writer) in question.peeks):
            allowed.add(writing.text)
    return allowed
