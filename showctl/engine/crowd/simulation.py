"""A rehearsal with simulated guests."""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from showctl.engine.crowd.answering import Submission, take_answers
from showctl.engine.crowd.guesses import simulated_answer
from showctl.engine.crowd.joining import Application, admit
from showctl.engine.crowd.names import generated_name
from showctl.engine.crowd.scoring import standings, wager_limit
from showctl.engine.crowd.state import Asked
from showctl.engine.director import Origin
from showctl.engine.rehearsal import SCRIPT, Rehearsal
from showctl.engine.setup import ShowPlan

SIMULATION = Origin("simulated crowd")
THINKING_SECONDS = 10


class CrowdRehearsal(Rehearsal):
    """Its guests answer as soon as a question opens, since a script takes no time. Their times are made up."""

    def __init__(self, plan: ShowPlan, guests: int, show_id: str = "rehearsal", began: float = 0) -> None:
        super().__init__(plan, show_id, began)
        assert plan.crowd
        self._chance, self._answered = Random(plan.games[0].seed), 0
        teams = [(team.name, team.code) for team in plan.crowd.teams] or [("", "")]
        applications = (
            Application(f"simulated {number}", generated_name(number), *teams[number % len(teams)])
            for number in range(guests)
        )
        self.director.note(SIMULATION, *admit(self.show, applications)[0])

    def send(self, command: str | Sequence[str], origin: Origin = SCRIPT) -> None:
        super().send(command, origin)
        self._answer()

    def wait(self, seconds: float) -> None:
        super().wait(seconds)
        self._answer()

    def _answer(self) -> None:
        crowd = self.show.evening.crowd
        if crowd is None or (asked := crowd.open) is None or asked.id == self._answered:
            return
        self._answered, scores = asked.id, standings(self.show).scores.tolist()
        texts = {guest: self._text(asked, scores[guest]) for guest in range(1, len(crowd.guests) + 1)}
        submissions = (Submission(guest, asked.id, text, self.now()) for guest, text in texts.items() if text)
        longest = round(1000 * (crowd.plan.seconds or THINKING_SECONDS))
        for batch in take_answers(self.show, submissions, self.now())[0]:
            times = tuple(self._chance.randint(longest // 10, longest) for _ in batch.entrants)
            self.director.note(SIMULATION, structs.replace(batch, milliseconds=times))

    def _text(self, asked: Asked, score: int) -> str:
        if asked.is_wager:
            return str(self._chance.randint(0, wager_limit(asked, score)))
        return simulated_answer(asked.question.response, asked.question.choices, self._chance)
