"""Are You Smarter Than a 5th Grader?, by the boxed game's rules or television's."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import get_args

from showctl.formats import Action as Action
from showctl.formats import Command as Command
from showctl.formats import (
    CrowdOffer,
    Events,
    Format,
    Outline,
    Paper,
    Pens,
    Problem,
    Question,
    Ruling,
    Stage,
    Verdict,
    Viewer,
    possessive,
)
from showctl.formats import Refusal as Refusal
from showctl.formats.fifth_grader import (
    cheats,
    checks,
    crowd,
    decks,
    lead_in,
    outline,
    overturn,
    paper,
    pawns,
    presenting,
    questions,
    results,
    rules_slide,
    rulings,
    simulation,
    the_class,
    turns,
    views,
)
from showctl.formats.fifth_grader.options import PRESETS, Options, classmates
from showctl.formats.fifth_grader.state import CARD_SHOWING as CARD_SHOWING
from showctl.formats.fifth_grader.state import OPEN_QUESTION, Phase, State
from showctl.formats.fifth_grader.state import PICKING as PICKING


class FifthGrader(Format[State]):
    title = "Are You Smarter Than a 5th Grader?"
    style = "classroom"
    presets = PRESETS
    new_show_options = MappingProxyType({"extra_lives": 2, "play_on": True, "class_score": True})
    looks = ("turn", "board", "question", "million")
    stings = ("locked", "peek", "copy", "save", "safe", "walk", "life", "play-on", "class-point")
    phases = get_args(Phase)
    state = State
    events = (
        decks.DecksShuffled,
        pawns.PawnChosen,
        cheats.CheatPlaced,
        *turns.EVENTS,
        *questions.EVENTS,
        *rulings.EVENTS,
        *the_class.EVENTS,
        *overturn.EVENTS,
    )
    commands = (
        presenting.present,
        cheats.reveal,
        turns.call_classmate,
        questions.pick,
        questions.answer,
        cheats.peek,
        cheats.copy,
        cheats.save,
        rulings.decline_save,
        questions.walk,
        rulings.right,
        rulings.wrong,
        the_class.mark_class,
        turns.end_turn,
        overturn.overturn,
        pawns.choose,
    )

    def helpers(self, options: Options, players: Sequence[str] = ()) -> Sequence[str]:
        return classmates(options, players)

    def arrange(self, questions: Sequence[Question], options: Options) -> dict[str, Question]:
        return decks.arrange(questions)

    def outline(self, options: Options, players: int) -> Outline:
        return outline.outline(options, players)

    def check(self, game: State, questions: Sequence[Question]) -> Iterable[Problem]:
        return checks.check(game, questions)

    def open(self, game: State, chance: Random) -> Events:
        yield decks.shuffle(game, chance)

    def follow(self, game: State, chance: Random) -> Events:
        return rulings.follow(game)

    def pens(self, game: State) -> Pens | None:
        return questions.pens(game)

    def crowd_offer(self, game: State) -> CrowdOffer | None:
        return crowd.crowd_offer(game)

    def between_questions(self, game: State) -> bool:
        return game.phase not in OPEN_QUESTION

    def after_leaving(self, game: State) -> State:
        return turns.after_leaving(game)

    def winners(self, game: State) -> tuple[int, ...]:
        best = game.best_players
        return tuple(player for player in best if player == game.tiebreak_winner) or best

    def spares(self, game: State) -> Sequence[str]:
        return decks.spares(game)

    def swappable(self, game: State) -> Mapping[str, str]:
        return decks.swappable(game)

    def view(self, game: State, viewer: Viewer) -> Stage:
        return views.view(game, viewer)

    def simulate(self, game: State, chance: Random) -> Sequence[str]:
        return simulation.next_move(game, chance)

    def featuring(
        self, game: State, questions: Sequence[Question], question: Question, slot: str
    ) -> tuple[Sequence[Question], Options]:
        return lead_in.featuring(game, questions, question)

    def lead_in(self, game: State, slot: str) -> Sequence[str]:
        return lead_in.lead_in(game, slot)

    def segments(self, game: State) -> Sequence[str]:
        return [
            f"{possessive(game.name(player))} turn"
            for player in (*(turn.player for turn in game.turns), *game.waiting_for_a_turn)
        ]

    def segment(self, game: State) -> int:
        return max(len(game.turns) - 1, 0)

    def rules_in_brief(self, game: State) -> Iterable[str]:
        return rules_slide.rules_in_brief(game)

    def paper(self, game: State) -> Paper:
        return paper.paper(game)

    def rulings(self, game: State) -> Mapping[str, Sequence[Ruling]]:
        return {
            asked.slot: tuple(results.rulings_on(game, turn.player, asked))
            for turn in game.turns
            for asked in turn.asked
            if asked.verdicts
        }

    def result(self, game: State, slot: str) -> tuple[Verdict, str]:
        return results.result(game, slot)

    def statistics(self, game: State) -> Mapping[str, Mapping[int, int]]:
        return results.statistics(game)

    def highlights(self, game: State) -> Sequence[str]:
        return list(results.against_the_class(game))
