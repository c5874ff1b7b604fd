"""All that a view says about each player, gathered in one place and put into words."""

from dataclasses import dataclass
from typing import NamedTuple

from consoles import style
from consoles.painting import Shape
from consoles.shell.places import rules_on_another
from showctl.protocol.actions import Action
from showctl.protocol.panels import Answer, Roll, Score
from showctl.protocol.views import Lamp, View, money

NOBODY = 0


class PlayerStatus(NamedTuple):
    shape: Shape | None
    words: str
    colour: str


@dataclass(frozen=True)
class PlayerSummary:
    player: int
    name: str
    score: Score | None = None
    """None for a helper who does not compete."""
    answer: Answer | None = None
    roll: Roll | None = None
    lamp: Lamp | None = None
    actions: tuple[Action, ...] = ()
    currency: str = ""
    note: str = ""
    """From the question's result, such as `Copied Kit`."""

    @property
    def amount(self) -> str:
        return "" if self.score is None or self.score.score is None else money(self.currency, self.score.score)

    @property
    def responding(self) -> bool:
        return bool(self.score and self.score.responding)

    @property
    def status(self) -> PlayerStatus:
        shape, words, colour = self._main_status()
        answer, tokens = self.answer, self.score.tokens if self.score else 0
        facts = [words, self.note]
        if answer:
            wager = "" if answer.wager is None else f"Wager {money(self.currency, answer.wager)}"
            facts += [answer.tag, wager, "Withheld" if answer.withheld else ""]
        elif tokens:
            facts.append(f"{tokens} token{'s' if tokens > 1 else ''}")
        return PlayerStatus(shape, " · ".join(dict.fromkeys(filter(None, facts))), colour)

    def _main_status(self) -> PlayerStatus:
        score, answer, roll = self.score or Score(self.player, 0, self.name, None), self.answer, self.roll
        if self.player == NOBODY:
            return PlayerStatus(None, "", style.FAINT)
        if score.winner:
            return PlayerStatus("dot", "Winner", style.ACCENT)
        if roll:
            words = "To roll" if roll.pips is None else f"Rolled {roll.pips}" + (", wins" if roll.won else "")
            return PlayerStatus("tick" if roll.won else "ring", words, style.GOOD if roll.won else style.TEXT)
        if verdict := (answer and answer.verdict) or score.verdict:
            right = verdict == "right"
            return PlayerStatus("tick" if right else "cross", verdict.title(), style.GOOD if right else style.ERROR)
        if answer and answer.looks_right:
            return PlayerStatus("query", "Looks right", style.GOOD)
        if score.responding:
            return PlayerStatus("arrow", "Answering", style.ACCENT)
        if answer:
            words = {"waiting": "Nothing yet", "in": "Received", "shown": "On screen"}[answer.state]
            return (
                PlayerStatus("ring", words, style.DIM)
                if answer.state == "waiting"
                else PlayerStatus("dot", words, style.SKY)
            )
        if score.out:
            return PlayerStatus("dash", "Sitting out", style.FAINT)
        if self.lamp and self.lamp.note:
            return PlayerStatus("ring", self.lamp.note, style.WARNING if self.lamp.late else style.DIM)
        if self.lamp and self.lamp.state == "armed":
            return PlayerStatus("ring", "Can buzz", style.SKY)
        return PlayerStatus("arrow", "In control", style.ACCENT) if score.control else PlayerStatus(None, "", style.DIM)


def player_summaries(view: View, *, touch: bool = False) -> list[PlayerSummary]:
    """Sums up each player. A helper with nothing to show is left out, and their actions are still reached by key."""
    if view.crowd and view.crowd.is_game:
        return []
    stage = view.stage
    scores, answers = {each.player: each for each in stage.scores}, {each.player: each for each in stage.answers}
    rolls = {each.player: each for each in stage.dice.rolls} if stage.dice else {}
    lamps = {each.player: each for each in view.lamps}
    names = {player: each.name for among in (scores, answers, rolls) for player, each in among.items()}
    own = [action for action in view.actions if action.group == "player" or (touch and rules_on_another(action))]
    notes = {part.player: part.note for part in stage.result.parts} if stage.result else {}
    summaries = [
        PlayerSummary(
            player,
            name,
            scores.get(player),
            answers.get(player),
            rolls.get(player),
            lamps.get(player),
            tuple(action for action in own if action.player == player),
            view.currency,
            notes.get(player, ""),
        )
        for player, name in names.items()
    ]
    # An empty seat keeps its tile, so that the others stay where the crew know them.
    for seat in view.crew.empty_seats if view.crew else ():
        if later := [index for index, each in enumerate(summaries) if each.score and each.score.seat > seat]:
            summaries.insert(later[0], PlayerSummary(NOBODY, "Empty seat", Score(NOBODY, seat, "", None, out=True)))
    return summaries
