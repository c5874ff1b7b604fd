"""Jeopardy!, by the boxed game's rules or television's."""

import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, get_args

from showctl.formats import Action as Action
from showctl.formats import (
    BoardShape,
    Buzzers,
    Countdown,
    CrowdOffer,
    Declaration,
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
)
from showctl.formats import Command as Command
from showctl.formats import Refusal as Refusal
from showctl.formats.jeopardy import (
    checks,
    clues,
    crowd,
    deal,
    dice,
    everyone,
    final,
    layout,
    lead_in,
    outline,
    overturn,
    paper,
    rounds,
    rules_slide,
    shared_commands,
    tiebreak,
    views,
    voiding,
)
from showctl.formats.jeopardy.options import PRESETS, Options
from showctl.formats.jeopardy.state import BEFORE_FINAL_CLUE, BETWEEN_CLUES, Phase, State


class Jeopardy(Format[State]):
    title = "Jeopardy!"
    presets = PRESETS
    new_show_options = MappingProxyType(
        {
            "early_lockout_ms": 250,
            "host_starts_clock": True,
            "host_reveals_response": True,
            "everyone_plays_final": True,
        }
    )
    looks: ClassVar[tuple[str, ...]] = ("round", "board", "clue", "armed", "final", "final-think", "final-reveal")
    stings: ClassVar[tuple[str, ...]] = ("buzz", "daily-double")
    phases = get_args(Phase)
    state = State
    events = (
        deal.BoardsDealt,
        tiebreak.TiebreakCalled,
        *rounds.EVENTS,
        *dice.EVENTS,
        *clues.EVENTS,
        *final.EVENTS,
        *overturn.EVENTS,
        voiding.ClueVoided,
        everyone.StandingsShown,
    )
    commands: ClassVar[Sequence[Declaration[Any]]] = (
        shared_commands.wager,
        shared_commands.present,
        dice.roll,
        clues.pick,
        clues.arm,
        clues.give_up,
        shared_commands.right,
        shared_commands.wrong,
        clues.rephrase,
        rounds.control,
        rounds.end_round,
        rounds.to_final,
        overturn.overturn,
        overturn.refund,
        voiding.void,
    )

    @cached_property
    def for_crowd(self) -> "Jeopardy":
        return CrowdJeopardy()

    def arrange(self, questions: Sequence[Question], options: Options) -> dict[str, Question]:
        return layout.arrange(questions, options)

    def outline(self, options: Options, players: int) -> Outline:
        return outline.outline(options)

    def reshape(self, options: Options, boards: Sequence[BoardShape]) -> Mapping[str, object]:
        return outline.reshape(options, boards)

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

    def buzzers(self, game: State) -> Buzzers | None:
        return clues.buzzers(game)

    def buzzed(self, game: State, players: tuple[int, ...], chance: Random) -> Events:
        return clues.buzzed(game, players, chance)

    def countdown(self, game: State) -> Countdown | None:
        if game.phase == "final-think" and game.options.final_seconds:
            return Countdown("final", game.say("Respond" if game.by_crowd else "Write"), game.options.final_seconds)
        return clues.countdown(game)

    def expire(self, game: State, chance: Random) -> Events:
        return [clues.TimeRanOut(), final.WritingEnded()] if game.phase == "final-think" else clues.expire(game)

    def pens(self, game: State) -> Pens | None:
        return final.pens(game)

    def floor(self, game: State) -> int | None:
        return None if game.options.negative_scores else 0

    def crowd_offer(self, game: State) -> CrowdOffer | None:
        return crowd.crowd_offer(game)

    def between_questions(self, game: State) -> bool:
        return game.phase in (*BETWEEN_CLUES, *BEFORE_FINAL_CLUE, "tiebreak")

    def after_leaving(self, game: State) -> State:
        return dice.after_leaving(super().after_leaving(game))

    def used(self, game: State) -> Iterable[str]:
        """The whole of every board, since its leftovers would make ragged categories in a later game."""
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

    def simulate(self, game: State, chance: Random) -> Sequence[str]:
        unruled = final.missing_rulings(game) if game.phase == "final-reveal" else []
        pens = {player: game.writing(game.final_slot, player).text for player in unruled}
        correct = game.question(game.final_slot).response
        return [shlex.join(["right" if text == correct else "wrong", game.name(each)]) for each, text in pens.items()]

    def featuring(
        self, game: State, questions: Sequence[Question], question: Question, slot: str
    ) -> tuple[Sequence[Question], Options]:
        return lead_in.featuring(game, questions, question, slot)

    def lead_in(self, game: State, slot: str) -> Sequence[str]:
        return lead_in.lead_in(game, slot)

    def segments(self, game: State) -> Sequence[str]:
        titles = [game.round_title(number) for number in range(1, len(game.boards) + 1)]
        return [*titles, game.options.final_title] if game.final_slot else titles

    def segment(self, game: State) -> int:
        return len(game.boards) if game.final else max(game.round - 1, 0)

    def rules_in_brief(self, game: State) -> Iterable[str]:
        return rules_slide.rules_in_brief(game)

    def paper(self, game: State) -> Paper:
        return paper.paper(game)

    def rulings(self, game: State) -> Mapping[str, Sequence[Ruling]]:
        return game.rulings

    def voided(self, game: State) -> Collection[str]:
        return game.voided

    def result(self, game: State, slot: str) -> tuple[Verdict, str]:
        if slot in game.voided:
            return "", game.say("This clue does not count")
        if slot == game.final_slot:
            return "", ""
        return super().result(game, slot) if slot in game.rulings else ("", game.say("No answer"))

    def statistics(self, game: State) -> Mapping[str, Mapping[int, int]]:
        """Coryat leaves wagers out: a right Daily Double counts at face value, a wrong one and the Final not at all."""
        coryat = dict.fromkeys((*game.competitors, *game.departed), 0)
        for slot, rulings in game.rulings.items():
            if slot in game.voided:
                continue
            value = (game.question(slot).value or 0) if layout.cell_of(slot) and slot != game.final_slot else 0
            for ruling in rulings:
                coryat[ruling.player] += value if ruling.right else 0 if ruling.wagered or ruling.refunded else -value
        return {"Coryat score": coryat}


class CrowdJeopardy(Jeopardy):
    """With no players: the crowd are the contestants."""

    looks = ("round", "board", "clue", "standings", "final", "final-think", "final-reveal")
    stings = ()
    commands = everyone.COMMANDS

    def outline(self, options: Options, players: int) -> Outline:
        return outline.outline(everyone.plain(options))

    def reshape(self, options: Options, boards: Sequence[BoardShape]) -> Mapping[str, object]:
        return {name: value for name, value in outline.reshape(options, boards).items() if name != "daily_doubles"}

    def check(self, game: State, questions: Sequence[Question]) -> Iterable[Problem]:
        return checks.check(game.but(options=everyone.plain(game.options)), questions)

    def open(self, game: State, chance: Random) -> Events:
        yield deal.BoardsDealt((), deal.covered_slot(game))

    def buzzers(self, game: State) -> None:
        return None

    def expire(self, game: State, chance: Random) -> Events:
        return super().expire(game, chance) if game.final else everyone.time_up(game)

    def pens(self, game: State) -> None:
        return None

    def view(self, game: State, viewer: Viewer) -> Stage:
        return everyone.view(game, viewer)

    def lead_in(self, game: State, slot: str) -> Sequence[str]:
        return lead_in.lead_in(game, slot) if game.phase in ("titles", "board") else ()

    def rules_in_brief(self, game: State) -> Iterable[str]:
        return everyone.rules_in_brief(game)

    def paper(self, game: State) -> Paper:
        return everyone.on_paper(game)

    def result(self, game: State, slot: str) -> tuple[Verdict, str]:
        return super().result(game, slot) if slot in game.voided else ("", "")

    def statistics(self, game: State) -> Mapping[str, Mapping[int, int]]:
        return {}
