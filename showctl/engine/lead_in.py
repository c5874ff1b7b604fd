"""Plays a game by its own rules as far as one question, for the editor's preview and Play from here."""

from collections.abc import Callable
from random import Random

import msgspec
from msgspec import structs

from showctl.engine import opening
from showctl.engine.director import Origin
from showctl.engine.registry import rules_of
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.setup import Question, ShowPlan
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views
from showctl.protocol.commands import Refusal
from showctl.protocol.panels import Stage
from showctl.protocol.roles import AUDIENCE, PRODUCER, Viewer

MAX_STEPS = 400
LEAD_IN = Origin("simulation")


class LeadIn(Rehearsal):
    """A rehearsal of a plan of one game, which has `question` among its questions.

    `slot` is where the editor has the question, if it knows. Each method raises `Refusal` if the game never gets there.
    """

    def __init__(self, plan: ShowPlan, question: Question, slot: str = "", show_id: str = "", began: float = 0) -> None:
        [game] = plan.games
        empty = opening.first_state(game, plan.theme, game.players, {})
        questions, options = rules_of(game).featuring(empty, game.questions, question, slot)
        game = structs.replace(game, questions=tuple(questions), options=msgspec.to_builtins(options))
        super().__init__(structs.replace(plan, games=(game,)), show_id or "preview", began)
        slots = self.show.game.questions
        self.slot = next((name for name, each in slots.items() if each.identity == question.identity), "")
        self._chance = Random(0)

    def to_question(self, viewer: Viewer = AUDIENCE) -> None:
        """Goes on until this viewer has the question."""
        self.play_until(self._has_question, viewer)

    def to_reveal(self) -> None:
        self.play_until(lambda stage: self._has_question(stage) and bool(stage.card and stage.card.revealed))

    def play_until(self, arrived: Callable[[Stage], object], viewer: Viewer = AUDIENCE) -> None:
        for _ in range(MAX_STEPS):
            if arrived(self.show.rules.view(self.show.game, viewer)):
                return
            if self.show.game.over:
                break
            for move in self._next_moves():
                self.send(move, LEAD_IN)
        raise Refusal("The game does not come to this question.")

    def _has_question(self, stage: Stage) -> bool:
        card, game = stage.card, self.show.game
        if card is None or not self.slot:
            return False
        return card.id == self.slot if card.id in game.questions else card.text == game.question(self.slot).clue

    def _next_moves(self) -> list[str]:
        show = self.show
        if moves := show.rules.lead_in(show.game, self.slot):
            return list(moves)
        actions = Views(show).view(PRODUCER).actions
        primary = next((each for each in actions if each.primary and not each.disabled), None)
        if primary and not primary.inputs and len(primary.words) == 1:
            return list(primary.words)
        return next_moves(show, self._chance)
