"""Are You Smarter Than a 5th Grader?, by the boxed game's rules or television's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType

from showctl.formats import Action, Command, Events, Format, Pens, Problem, Question, Refusal, Ruling, Stage, Viewer
from showctl.formats.fifth_grader import (
    actions,
    cheats,
    checks,
    decks,
    pawns,
    questions,
    rulings,
    simulation,
    turns,
    views,
)
from showctl.formats.fifth_grader.options import PRESETS, Options, classmates
from showctl.formats.fifth_grader.state import CARD_SHOWING, OPEN_QUESTION, PICKING, Asked, State

WAITING_FOR = {
    "board": "A question must be picked.",
    "million": "The last question must be picked.",
    "answering": "The player must lock in first.",
    "locked": "Rule on the answer first.",
    "saving": "The Save must be settled first.",
    "checking": "Rule on every helper who was asked first.",
    "over": "The game is over.",
}


def present(game: State, command: Command, chance: Random) -> Events:
    """`next` only presents (C1)."""
    command.arguments()
    if game.phase in WAITING_FOR:
        raise Refusal("A classmate must be called." if turns.needs_classmate(game) else WAITING_FOR[game.phase])
    event = questions.WritingEnded() if game.phase == "writing" else turns.upcoming(game)
    return [event] if event else turns.move_on(game)


class FifthGrader(Format[State]):
    title = "Are You Smarter Than a 5th Grader?"
    style = "classroom"
    presets = PRESETS
    looks = ("turn", "board", "question", "million")
    stings = ("locked", "peek", "copy", "save", "safe", "walk")
    phases = ("titles", "turn", *PICKING, *CARD_SHOWING, "safe", "payout", "standings", "over")
    state = State
    events = (
        decks.DecksShuffled,
        pawns.PawnChosen,
        cheats.CheatPlaced,
        *turns.EVENTS,
        *questions.EVENTS,
        *rulings.EVENTS,
    )
    rules = MappingProxyType(
        {
            "next": present,
            "pawn": pawns.choose,
            "classmate": turns.call_classmate,
            "pick": questions.pick,
            "answer": questions.answer,
            "walk": questions.walk,
            "peek": cheats.peek,
            "copy": cheats.copy,
            "save": cheats.save,
            "reveal": cheats.reveal,
            "right": rulings.rule,
            "wrong": rulings.rule,
            "pass": rulings.decline_save,
            "end-turn": turns.end_turn,
        }
    )

    def helpers(self, options: Options, players: Sequence[str] = ()) -> Sequence[str]:
        return classmates(options, players)

    def arrange(self, questions: Sequence[Question], options: Options) -> dict[str, Question]:
        return decks.arrange(questions)

    def check(self, game: State, questions: Sequence[Question]) -> Iterable[Problem]:
        return checks.check(game, questions)

    def open(self, game: State, chance: Random) -> Events:
        yield decks.shuffle(game, chance)

    def follow(self, game: State, chance: Random) -> Events:
        return rulings.follow(game)

    def pens(self, game: State) -> Pens | None:
        return questions.pens(game)

    def between_questions(self, game: State) -> bool:
        return game.phase not in OPEN_QUESTION

    def winners(self, game: State) -> tuple[int, ...]:
        """The million wins, whatever the scores (G11)."""
        return (game.champion,) if game.champion else super().winners(game)

    def spares(self, game: State) -> Sequence[str]:
        return decks.spares(game)

    def swappable(self, game: State) -> Mapping[str, str]:
        return decks.swappable(game)

    def view(self, game: State, viewer: Viewer) -> Stage:
        return views.view(game, viewer)

    def actions(self, game: State, viewer: Viewer) -> Iterable[Action]:
        return actions.actions(game, viewer)

    def simulate(self, game: State, chance: Random) -> Sequence[str]:
        return simulation.next_move(game, chance)

    def segments(self, game: State) -> Sequence[str]:
        return [f"{game.name(player)}’s turn" for player in game.competitors]

    def segment(self, game: State) -> int:
        return max(len(game.turns) - 1, 0)

    def rulings(self, game: State) -> Mapping[str, Sequence[Ruling]]:
        return {
            asked.slot: tuple(_rulings(game, turn.player, asked))
            for turn in game.turns
            for asked in turn.asked
            if asked.verdicts
        }

    def statistics(self, game: State) -> Mapping[str, Mapping[int, int]]:
        figures = {
            "Steps climbed": {turn.player: turn.step for turn in game.turns},
            "Cheats used": {turn.player: len(turn.spent) for turn in game.turns},
            "Tokens earned": views.tokens_earned(game),
        }
        return {name: {each: figure.get(each, 0) for each in game.competitors} for name, figure in figures.items()}


def _rulings(game: State, player: int, asked: Asked) -> Iterator[Ruling]:
    """A question that was saved counts as right (G7). Classmates have no score to account for."""
    for each, right in asked.verdicts.items():
        if each == player:
            yield Ruling(each, asked.outcome == "won", asked.paid.get(each, 0), asked.stake)
        elif each in game.scores:
            yield Ruling(each, right, asked.paid.get(each, 0), game.options.token)
