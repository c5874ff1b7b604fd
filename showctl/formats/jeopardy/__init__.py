"""Jeopardy!, by the boxed game's rules or television's."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from showctl.formats import (
    Action,
    Buzzers,
    Command,
    Countdown,
    Events,
    Format,
    Pens,
    Problem,
    Question,
    Refusal,
    Ruling,
    Stage,
    Viewer,
)
from showctl.formats.jeopardy import (
    actions,
    checks,
    clues,
    deal,
    dice,
    final,
    layout,
    overturn,
    rounds,
    tiebreak,
    views,
)
from showctl.formats.jeopardy.options import PRESETS, Options
from showctl.formats.jeopardy.state import BEFORE_FINAL_CLUE, BETWEEN_CLUES, DURING_A_CLUE, State

WAITING_FOR = {
    "board": "A clue must be picked.",
    "daily-double": "The wager comes first.",
    "reading": "Arm the buzzers, or pass.",
    "armed": "Wait for a buzz, or pass.",
    "tied": "The dice must be rolled first.",
    "responding": "Rule on the response first.",
    "over": "The game is over.",
}


def present(game: State, command: Command, chance: Random) -> Events:
    """`next` only presents (C1)."""
    command.arguments()
    if game.phase in WAITING_FOR:
        raise Refusal(WAITING_FOR[game.phase])
    if game.tied:
        return tiebreak.present(game)
    return final.present(game) if game.final else rounds.present(game)


def wager(game: State, command: Command, chance: Random) -> Events:
    name, amount = command.arguments("PLAYER AMOUNT")
    game.require("daily-double", "final-wagers", otherwise="No wager is being taken now.")
    return (final.wager if game.final else clues.wager)(game, game.competitor(name), amount)


def rule(game: State, command: Command, chance: Random) -> Events:
    (name,) = command.arguments("[PLAYER]")
    return (final.rule if game.phase == "final-reveal" else clues.rule)(game, name, command.verb == "right")


class Jeopardy(Format[State]):
    title = "Jeopardy!"
    presets = PRESETS
    looks = ("round", "board", "clue", "armed", "final", "final-think", "final-reveal")
    stings = ("buzz", "daily-double")
    phases = (*BETWEEN_CLUES, *DURING_A_CLUE, *BEFORE_FINAL_CLUE, "final-think", "final-reveal", "tiebreak", "over")
    state = State
    events = (
        deal.BoardsDealt,
        tiebreak.TiebreakCalled,
        *rounds.EVENTS,
        *dice.EVENTS,
        *clues.EVENTS,
        *final.EVENTS,
        *overturn.EVENTS,
    )
    rules = MappingProxyType(
        {
            "next": present,
            "roll": dice.roll,
            "control": rounds.control,
            "pick": clues.pick,
            "arm": clues.arm,
            "wager": wager,
            "right": rule,
            "wrong": rule,
            "rephrase": clues.rephrase,
            "pass": clues.give_up,
            "end-round": rounds.end_round,
            "to-final": rounds.to_final,
            "overturn": overturn.overturn,
            "refund": overturn.refund,
        }
    )

    def arrange(self, questions: Sequence[Question], options: Options) -> dict[str, Question]:
        return layout.arrange(questions, options)

    def check(self, game: State, questions: Sequence[Question]) -> Iterable[Problem]:
        return checks.check(game, questions)

    def starting_score(self, options: Options) -> int:
        return options.starting_score

    def open(self, game: State, chance: Random) -> Events:
        yield deal.deal(game, chance)

    def marks(self, game: State) -> Mapping[str, str]:
        marks = dict.fromkeys(game.daily_doubles, "Daily Double")
        if game.covered:
            marks[game.covered] = "The Final clue" if game.covered == game.final_slot else "Under the Final card"
        return marks

    def follow(self, game: State, chance: Random) -> Events:
        if contest := dice.undecided(game):
            return dice.follow(game, contest, chance)
        if game.phase == "tied" and game.contest and game.contest.winner:
            return [clues.BuzzedIn(game.contest.winner)]
        return final.cut_wagers(game) if game.phase == "final-wagers" else ()

    def buzzers(self, game: State) -> Buzzers:
        return clues.buzzers(game)

    def buzzed(self, game: State, players: tuple[int, ...], chance: Random) -> Events:
        return clues.buzzed(game, players, chance)

    def countdown(self, game: State) -> Countdown | None:
        if game.phase == "final-think" and game.options.final_seconds:
            return Countdown("final", game.say("Write"), game.options.final_seconds)
        return clues.countdown(game)

    def expire(self, game: State, chance: Random) -> Events:
        return [clues.TimeRanOut(), final.WritingEnded()] if game.phase == "final-think" else clues.expire(game)

    def pens(self, game: State) -> Pens | None:
        return final.pens(game)

    def floor(self, game: State) -> int | None:
        return None if game.options.negative_scores else 0

    def between_questions(self, game: State) -> bool:
        return game.phase in (*BETWEEN_CLUES, *BEFORE_FINAL_CLUE, "tiebreak")

    def used(self, game: State) -> Iterable[str]:
        """A board's leftovers would make ragged categories in a later game."""
        return game.played.union(filter(layout.cell_of, game.questions), [layout.FINAL])

    def swappable(self, game: State) -> Mapping[str, str]:
        if game.over or game.tied:
            return {}
        slots = game.unplayed(game.board) if game.phase == "board" else []
        if game.phase in ("reading", "daily-double"):
            slots = [game.open_clue.slot]
        names = {slot: layout.cell_of(slot) for slot in slots}
        final_unseen = game.final_slot and game.final_slot not in game.played and self.between_questions(game)
        return names | {game.final_slot: "final"} if final_unseen else names

    def view(self, game: State, viewer: Viewer) -> Stage:
        return views.view(game, viewer)

    def actions(self, game: State, viewer: Viewer) -> Iterable[Action]:
        return actions.actions(game, viewer)

    def simulate(self, game: State, chance: Random) -> Sequence[str]:
        unruled = final.missing_rulings(game) if game.phase == "final-reveal" else []
        pens = {player: game.writing(game.final_slot, player).text for player in unruled}
        correct = game.question(game.final_slot).response
        return [shlex.join(["right" if text == correct else "wrong", game.name(each)]) for each, text in pens.items()]

    def segments(self, game: State) -> Sequence[str]:
        titles = [game.round_title(number) for number in range(1, len(game.boards) + 1)]
        return [*titles, game.options.final_title] if game.final_slot else titles

    def segment(self, game: State) -> int:
        return len(game.boards) if game.final else max(game.round - 1, 0)

    def rulings(self, game: State) -> Mapping[str, Sequence[Ruling]]:
        return game.rulings

    def statistics(self, game: State) -> Mapping[str, Mapping[int, int]]:
        """Coryat leaves wagers out: a right Daily Double counts at face value, a wrong one and the Final not at all."""
        coryat = dict.fromkeys(game.competitors, 0)
        for slot, rulings in game.rulings.items():
            value = (game.question(slot).value or 0) if layout.cell_of(slot) and slot != game.final_slot else 0
            for ruling in rulings:
                coryat[ruling.player] += value if ruling.right else 0 if ruling.wagered or ruling.refunded else -value
        return {"Coryat score": coryat}
