"""A game of 5th Grader at one moment."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, structs

from showctl.formats import Game, InPhase
from showctl.formats.fifth_grader.options import Options, Pawn

MILLION = "million"
GRADES = ("1", "2", "3", "4", "5")
DECKS = (*GRADES, MILLION)
GRADE_TITLES = dict(zip(GRADES, ("1st Grade", "2nd Grade", "3rd Grade", "4th Grade", "5th Grade"), strict=True))
Cheat = Literal["peek", "copy", "save"]
CHEATS: tuple[Cheat, ...] = ("peek", "copy", "save")
QUESTIONS_AT_THE_PODIUM = 2

Phase = Literal[
    "titles", "turn", "board", "million", "writing", "answering", "locked", "saving", "checking", "revealed",
    "safe", "payout", "standings", "over",
]  # fmt: skip
PICKING: tuple[Phase, ...] = ("board", "million")
AWAITING_RULINGS: tuple[Phase, ...] = ("locked", "saving", "checking")
OPEN_QUESTION: tuple[Phase, ...] = ("writing", "answering", *AWAITING_RULINGS)
CARD_SHOWING: tuple[Phase, ...] = (*OPEN_QUESTION, "revealed")
during = InPhase[Phase]


class Space(Struct, frozen=True):
    """A place on the grade board, and the card that was dealt to it."""

    deck: str
    number: int
    slot: str

    @property
    def name(self) -> str:
        """What `pick` takes."""
        return MILLION if self.deck == MILLION else f"{self.deck} {self.number}"


class Asked(Struct, frozen=True):
    """A question of a turn, from its pick on."""

    space: Space
    stake: int
    cheats: Mapping[Cheat, int] = {}
    """The helper that each was placed on."""
    rewarded: tuple[Cheat, ...] = ()
    """The cheats whose helper has had their token."""
    locked: bool = False
    verdicts: Mapping[int, bool] = {}
    shown: frozenset[int] = frozenset()
    """Those whose answer the audience has."""
    paid: Mapping[int, int] = {}
    outcome: Literal["", "won", "lost", "walked"] = ""

    @property
    def slot(self) -> str:
        return self.space.slot


class Turn(Struct, frozen=True):
    player: int
    spaces: tuple[Space, ...]
    asked: tuple[Asked, ...] = ()
    step: int = 0
    """Where the pawn stands, or stood when the turn ended."""
    served: tuple[int, ...] = ()
    """The classmates who have been called, the latest last."""
    podium_until: int = 0
    """The latest classmate leaves once this many questions are done."""
    ending: Literal["", "walked", "lost", "stopped", "million"] = ""
    payout: int = 0

    @property
    def spent(self) -> dict[Cheat, int]:
        return {cheat: helper for asked in self.asked for cheat, helper in asked.cheats.items()}

    @property
    def free(self) -> list[Space]:
        taken = {asked.space for asked in self.asked}
        return [space for space in self.spaces if space not in taken]


class State(Game, frozen=True, kw_only=True):
    options: Options
    phase: Phase = "titles"
    shuffled: Mapping[str, tuple[str, ...]] = {}
    """Each deck's slots, top first."""
    turns: tuple[Turn, ...] = ()
    left_during: Phase | None = None
    """Where the turn stood when its player was taken out of the game."""
    chosen_pawns: Mapping[int, Pawn] = {}

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def asked(self) -> Asked:
        return self.turn.asked[-1]

    def with_turn(self, **changes: Any) -> "State":
        return self.but(turns=(*self.turns[:-1], structs.replace(self.turn, **changes)))

    def with_asked(self, **changes: Any) -> "State":
        return self.with_turn(asked=(*self.turn.asked[:-1], structs.replace(self.asked, **changes)))

    def paid_on_question(self, player: int, amount: int) -> "State":
        paid = self.asked.paid
        return self.paid(player, amount).with_asked(paid={**paid, player: paid.get(player, 0) + amount})

    @property
    def player_name(self) -> str:
        return self.name(self.turn.player)

    @property
    def pawn_amount(self) -> int:
        return self.options.amount(self.turn.step)

    @property
    def next_player(self) -> int | None:
        """Whose turn comes next, unless the game is decided."""
        return None if self.champion else next(iter(self.waiting_for_a_turn), None)

    @property
    def waiting_for_a_turn(self) -> list[int]:
        """In the order in which they joined, so a late player goes last whichever seat was empty."""
        had_a_turn = {turn.player for turn in self.turns}
        return [player for player in self.scores if player not in had_a_turn]

    @property
    def champion(self) -> int | None:
        won = self.turns and self.turn.ending == "million" and self.turn.player in self.scores
        return self.turn.player if won else None

    @property
    def contestants(self) -> tuple[int, ...]:
        """The player whose turn it is, if there is one."""
        return (self.turn.player,) if self.turns else ()

    @property
    def between_questions_of_a_turn(self) -> bool:
        return self.phase in ("turn", *PICKING, "revealed", "safe") and not self.turn.ending

    @property
    def at_the_million(self) -> bool:
        """Whether it is the next question, or the one that is showing."""
        if self.phase in CARD_SHOWING or self.turn.ending:
            return bool(self.turn.asked) and self.asked.space.deck == MILLION
        return len(self.turn.free) == 1

    @property
    def classmates(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players if not player.competes)

    @property
    def podium(self) -> int | None:
        done = len(self.turn.asked) - (self.phase in CARD_SHOWING)
        called = self.turn.served[-1] if done < self.turn.podium_until else None
        return None if called in self.departed else called

    @property
    def bench(self) -> tuple[int, ...]:
        """The classmates who can still be called in this turn."""
        return tuple(each for each in self.classmates if each not in self.turn.served)

    @property
    def helpers(self) -> tuple[int, ...]:
        """Those on whom a cheat can be placed now."""
        if self.classmates:
            return () if self.podium is None else (self.podium,)
        return tuple(each for each in self.competitors if each != self.turn.player)

    @property
    def cheats_left(self) -> tuple[Cheat, ...]:
        """Those that can still be used. With nobody to ask, or on a million that allows none, they count as spent."""
        somebody = self.helpers or (self.bench and self.phase not in OPEN_QUESTION)
        if not somebody or (self.at_the_million and not self.options.million_cheats):
            return ()
        spent = self.turn.spent
        return tuple(cheat for cheat in CHEATS if cheat not in spent)

    def deck_title(self, deck: str) -> str:
        if deck == MILLION:
            return self.say("The {amount} Question", amount=self.money(self.options.ladder[-1]))
        return self.say(GRADE_TITLES[deck])

    def space_title(self, space: Space) -> str:
        title, subject = self.deck_title(space.deck), self.question(space.slot).category
        phrase = "{grade}: {subject}" if space.deck == MILLION else "{grade} {subject}"
        return self.say(phrase, grade=title, subject=subject) if subject else title
