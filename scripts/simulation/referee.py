"""What the rules let the room see, worked out from the commands that were given and the timers that ran out.

It asks the game only who is playing and which question was drawn: never for a phase, or whether anything is revealed.
"""

import shlex
from typing import Any, Self

from msgspec import Struct, structs

from showctl.engine.records import Pressed, Record
from showctl.engine.show import Show


class Question(Struct, frozen=True, kw_only=True):
    """An open question. `after` takes each step's verb: `timer` if time ran out, and `buzz` for a race."""

    slot: str
    clue_shown: bool = True
    response_shown: bool = False
    answers_shown: frozenset[int] = frozenset()
    peeks: frozenset[tuple[int, int]] = frozenset()
    """Each reader, and whose answer they may read."""

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def after(self, verb: str, words: list[str], game: Any) -> Self:
        raise NotImplementedError


class Clue(Question, frozen=True, kw_only=True):
    """It closes on a right response, a pass, the last wrong response, or the end of the time to buzz."""

    chances: int
    responding: bool = False

    def after(self, verb: str, words: list[str], game: Any) -> Self:
        if verb in ("buzz", "wager"):
            return self.but(responding=True, clue_shown=True)
        if verb == "wrong":
            return self.but(responding=False, chances=self.chances - 1, response_shown=self.chances == 1)
        closes = verb in ("right", "pass") or (verb == "timer" and not self.responding)
        return self.but(response_shown=True) if closes else self


class Final(Question, frozen=True, kw_only=True):
    """After pens down, each `next` shows one more part."""

    order: tuple[int, ...]
    """Lowest score first."""
    writing: bool = True
    shown: frozenset[tuple[str, int]] = frozenset()

    def after(self, verb: str, words: list[str], game: Any) -> Self:
        if self.writing or verb != "next":
            return self.but(writing=self.writing and verb not in ("next", "timer"))
        order, correct = [player for player in self.order if player in game.scores], {("correct", 0)}
        parts = ("response", "ruling", "wager")
        if game.options.final_reveal == "together":
            responses, rulings, wagers = ({(part, player) for player in order} for part in parts)
            beats = [responses, correct, rulings, wagers]
        else:
            beats = [*({(part, player)} for player in order for part in parts), correct]
        shown = self.shown.union(next((beat for beat in beats if not beat <= self.shown), ()))
        answers = frozenset(player for part, player in shown if part == "response")
        return self.but(shown=shown, answers_shown=answers, response_shown=correct <= shown)


class GradeQuestion(Question, frozen=True, kw_only=True):
    """The answer shows once the player's own fate, any Save, every helper who was asked and the class are settled."""

    player: int
    may_save: bool
    class_members: frozenset[int] = frozenset()
    cheats: dict[str, int] = {}
    rulings: dict[int, bool] = {}
    ending: str = ""
    """`locked`, `walked` or `declined`."""

    def after(self, verb: str, words: list[str], game: Any) -> Self:
        question = self
        if verb in ("peek", "copy", "save"):
            question = self._with_cheat(verb, _named(game, words) or game.helpers[0], game)
        elif verb == "answer":
            question = self.but(ending="locked")._showing(self.player if words else None)
        elif verb in ("walk", "pass"):
            question = self.but(ending="walked" if verb == "walk" else "declined")
        elif verb == "reveal":
            relied_on = (self.cheats.get("save"), self.cheats.get("copy", self.player))
            hidden = [each for each in relied_on if each and each not in self.answers_shown]
            question = self._showing(_named(game, words) or hidden[0])
        elif verb in ("right", "wrong"):
            question = self._ruled(_named(game, words) or self._due()[0], verb == "right", game)
        elif verb == "mark-class":
            right = {_named(game, [word]) for word in words}
            question = self.but(rulings={each: each in right for each in self.class_members} | self.rulings)
        is_settled = question._is_settled()
        ruled_in_class = question.rulings.keys() - {self.player, *self.cheats.values()}
        if question._is_up_to_the_class() and (verb == "next" or ruled_in_class or is_settled):
            question = question.but(answers_shown=question.answers_shown | self.class_members)
        return question.but(response_shown=is_settled)

    def _with_cheat(self, cheat: str, helper: int, game: Any) -> Self:
        question = self.but(cheats=self.cheats | {cheat: helper})
        if cheat == "peek":
            is_classmate = not game.player(helper).competes
            return question.but(peeks=frozenset({(self.player, helper)}))._showing(helper if is_classmate else None)
        if cheat == "copy":
            return question.but(ending="locked")
        return question._showing(helper if helper in self.rulings else None)

    def _ruled(self, named: int, right: bool, game: Any) -> Self:
        copied = self.cheats.get("copy")
        ruled = (self.player, copied) if copied and named in (self.player, copied) else (named,)
        question = self.but(rulings=self.rulings | dict.fromkeys(ruled, right))
        if self.player in ruled:
            question = question.but(may_save=self.may_save and bool(game.helpers))
        return question._showing(ruled[-1] if ruled[-1] in (copied, self.cheats.get("save")) else None)

    def _showing(self, writer: int | None) -> Self:
        return self.but(answers_shown=self.answers_shown | {writer}) if writer else self

    def _due(self) -> list[int]:
        asked = [self.player] * (self.ending == "locked") + list(reversed(self.cheats.values()))
        asked += sorted(self.class_members) if self._is_up_to_the_class() else []
        return [each for each in asked if each not in self.rulings]

    def _is_up_to_the_class(self) -> bool:
        """Whether the player has answered, and nothing can change how that went."""
        right = self.rulings.get(self.cheats.get("save", self.player))
        save_is_open = self.ending == "locked" and self.may_save and "save" not in self.cheats
        return right is not None and (right or not save_is_open)

    def _is_settled(self) -> bool:
        save_is_open = self.ending == "locked" and self.may_save and "save" not in self.cheats
        return bool(self.ending) and not self._due() and not (save_is_open and not self.rulings[self.player])


class Table(Struct, frozen=True):
    """All that undo takes back."""

    question: Question | None = None
    waiting: Question | None = None
    """The real game's, during a side game."""
    saves_spent: frozenset[tuple[int, int]] = frozenset()
    """By game and player."""


class Referee(Struct, frozen=True):
    table: Table = Table()
    steps: tuple[Table, ...] = ()
    undone: tuple[Table, ...] = ()

    def after(self, before: Show, record: Record, show: Show) -> "Referee":
        if record.command == "undo":
            return Referee(self.steps[-1], self.steps[:-1], (*self.undone, self.table))
        if record.command == "redo":
            return Referee(self.undone[-1], (*self.steps, self.table), self.undone[:-1])
        return Referee(self._stepped(before, record, show), (*self.steps, self.table)) if record.step else self

    def _stepped(self, before: Show, record: Record, show: Show) -> Table:
        table, number = self.table, show.play.number
        verb, *words = shlex.split(record.command) or [record.sender]
        if any(isinstance(event, Pressed) for event in record.events):
            verb = "buzz"
        game: Any = show.game
        if number != before.play.number:
            return Table()
        if show.play.parked and verb in ("practice", "tiebreak", "next"):
            waiting = table.waiting if before.play.parked else table.question
            chances = sum(player in game.scores for player in game.contenders)
            return structs.replace(table, question=Clue(slot=game.slot, chances=chances), waiting=waiting)
        if before.play.parked and not show.play.parked:
            return structs.replace(table, question=table.waiting, waiting=None)
        if verb in ("pick", "next") and (drawn := game.played - before.game.played):
            return structs.replace(table, question=self._opened(min(drawn), verb, words, show))
        if verb == "save":
            table = structs.replace(table, saves_spent=table.saves_spent | {(number, game.control)})
        if verb == "overturn" and show.game_plan.format == "fifth-grader":
            # Only the game knows whether that gave a Save back.
            spent = {(number, turn.player) for turn in game.turns if "save" in turn.spent}
            table = structs.replace(table, saves_spent=frozenset(spent))
        question = table.question
        if question and (isinstance(question, Final) or not question.response_shown):
            question = question.after(verb, words, before.game)
        return structs.replace(table, question=question)

    def _opened(self, slot: str, verb: str, words: list[str], show: Show) -> Question:
        game: Any = show.game
        if show.game_plan.format == "fifth-grader":
            is_spent = (show.play.number, game.control) in self.table.saves_spent
            is_barred = words[0] == "million" and not game.options.million_cheats
            may_save, members = not (is_spent or is_barred), frozenset(game.class_members)
            return GradeQuestion(slot=slot, player=game.control, may_save=may_save, class_members=members)
        if verb == "pick":
            is_double = slot in game.daily_doubles
            return Clue(slot=slot, clue_shown=not is_double, chances=1 if is_double else len(game.competitors))
        if game.tied:
            return Clue(slot=slot, chances=len(game.tied))
        finalists = (player for player in game.competitors if game.scores[player] > 0)
        return Final(slot=slot, order=tuple(sorted(finalists, key=game.scores.__getitem__)))


def _named(game: Any, words: list[str]) -> int | None:
    return next((player.id for player in game.players if [player.name] == words), None)
