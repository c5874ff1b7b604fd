"""A game of Jeopardy! at one moment."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct, structs

from showctl.formats import Cue, Game, InPhase, Ruling
from showctl.formats.jeopardy.layout import FINAL, Layout
from showctl.formats.jeopardy.options import Options

Phase = Literal[
    "titles", "round", "categories", "dice", "board", "closed", "standings",
    "daily-double", "reading", "armed", "tied", "responding", "time-up",
    "final", "final-wagers", "final-reading", "final-think", "final-reveal", "tiebreak", "over",
]  # fmt: skip
BETWEEN_CLUES: tuple[Phase, ...] = ("titles", "round", "categories", "dice", "board", "closed", "standings")
BEFORE_FINAL_CLUE: tuple[Phase, ...] = ("final", "final-wagers")
FINAL_CLUE_SHOWING: tuple[Phase, ...] = ("final-reading", "final-think", "final-reveal")
during = InPhase[Phase]
Part = Literal["response", "correct", "ruling", "wager"]


class Contest(Struct, frozen=True):
    """Dice. Only those who are tied for the deciding number are still in it."""

    purpose: Literal["control", "buzz"]
    players: tuple[int, ...]
    lowest_wins: bool = False
    rolls: Mapping[int, int] = {}
    attempt: int = 1
    winner: int | None = None

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(player for player in self.players if player not in self.rolls)


class Clue(Struct, frozen=True):
    slot: str
    value: int
    daily_double: bool = False
    attempt: int = 0
    """Counts each start of a timer."""
    time_up: bool = False
    clock_waits: bool = False
    """The host is reading a Daily Double, and has yet to start its timer."""


class Final(Struct, frozen=True):
    order: tuple[int, ...] = ()
    """Those who play it, lowest score first. Fixed when the clue shows."""
    wagers: Mapping[int, int] = {}
    verdicts: Mapping[int, bool] = {}
    shown: frozenset[tuple[Part, int]] = frozenset()
    latest: tuple[int, ...] = ()


class State(Game, frozen=True, kw_only=True):
    options: Options
    phase: Phase = "titles"
    boards: tuple[Layout, ...] = ()
    daily_doubles: frozenset[str] = frozenset()
    covered: str = ""
    round: int = 0
    revealed: int = 0
    """How many of the round's categories have been announced."""
    contest: Contest | None = None
    clue: Clue | None = None
    final: Final | None = None
    tied: tuple[int, ...] = ()
    """Those who are playing tiebreak clues."""
    rulings: Mapping[str, tuple[Ruling, ...]] = {}
    debts: Mapping[int, int] = {}
    """Each player's lowest score below zero before a payment. One may be carried into a game that allows none."""
    voided: tuple[str, ...] = ()
    """The slots of the played clues that do not count."""
    just_voided: str = ""
    """The one that the board's caption names, until the next pick or round."""

    @property
    def board(self) -> Layout:
        return self.boards[self.round - 1]

    @property
    def final_slot(self) -> str:
        """The Final clue's slot, or nothing in a game without one."""
        return FINAL if FINAL in self.questions else self.covered

    @property
    def final_category(self) -> str:
        return self.question(self.final_slot).category or self.say(self.options.final_title)

    @property
    def finalists(self) -> tuple[int, ...]:
        if self.final and self.final.order:
            return tuple(player for player in self.competitors if player in self.final.order)
        if self.options.everyone_plays_final:
            return self.competitors
        return tuple(player for player in self.competitors if self.scores[player] > 0)

    @property
    def final_allowance(self) -> int:
        """What anybody may wager in the Final, whatever their score."""
        return self.wager_allowance(len(self.boards)) if self.options.everyone_plays_final and self.boards else 0

    @property
    def top_value(self) -> int:
        return max((self.question(slot).value or 0 for board in self.boards for slot in board.slots), default=0)

    def final_limit(self, player: int) -> int:
        """The most that this player may wager in the Final."""
        return max(self.score(player), self.final_allowance)

    @property
    def open_clue(self) -> Clue:
        assert self.clue
        return self.clue

    @property
    def open_final(self) -> Final:
        assert self.final
        return self.final

    @property
    def yet_to_respond(self) -> tuple[int, ...]:
        if self.clue is None or self.clue.daily_double:
            return ()
        done = {ruling.player for ruling in self.rulings.get(self.clue.slot, ())}
        return tuple(player for player in self.tied or self.competitors if player in self.scores and player not in done)

    @property
    def scores_hidden(self) -> bool:
        """Whether they are secret, from the Final's wagers until the first step of its reveal."""
        secret = self.phase in ("final-wagers", *FINAL_CLUE_SHOWING) and not self.open_final.shown
        return secret and self.options.hide_scores_in_final

    def look(self, name: str, player: int | None = None, value: int | None = None) -> Cue:
        cue = super().look(name, player, value)
        return structs.replace(cue, score=None) if self.scores_hidden else cue

    def unplayed(self, board: Layout) -> list[str]:
        return [
            slot for slot in board.slots if slot in self.questions and slot not in self.played and slot != self.covered
        ]

    def category(self, column: tuple[str, ...]) -> str:
        return next((self.questions[slot].category or "" for slot in column if slot in self.questions), "")

    def round_title(self, number: int) -> str:
        titles = self.options.round_titles
        return self.say(titles[number - 1]) if number <= len(titles) else self.say("Round {number}", number=number)

    def wager_allowance(self, number: int) -> int:
        """What anybody may wager on a Daily Double in this round, whatever their score."""
        allowances = self.options.wager_allowance
        if number <= len(allowances):
            return allowances[number - 1]
        return max(self.question(slot).value or 0 for slot in self.boards[number - 1].slots)

    def payment(self, score: int, stake: int, right: bool) -> int:
        """What a ruling really pays: without negative scores, a loss stops at zero."""
        if right:
            return stake
        return -stake if self.options.negative_scores else -min(stake, max(score, 0))

    def paid(self, player: int, amount: int) -> Self:
        after, score = Game.paid(self, player, amount), self.score(player)
        return after.but(debts={**self.debts, player: score}) if score < self.debts.get(player, 0) else after

    def score_without(self, ruling: Ruling) -> int:
        """Without negative scores, taking back a win stops at zero, or at the debt that the player had before."""
        score = self.score(ruling.player)
        floor = min(score, self.debts.get(ruling.player, 0))
        return score - ruling.paid if self.options.negative_scores else max(floor, score - ruling.paid)

    def ruled(self, slot: str, ruling: Ruling) -> "State":
        rulings = {**self.rulings, slot: (*self.rulings.get(slot, ()), ruling)}
        return self.paid(ruling.player, ruling.paid).but(rulings=rulings)
