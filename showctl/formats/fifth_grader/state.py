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
    """A question of a turn, from its pick on. An overturn logs it, so a new field needs a default."""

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
    """Losing it ends the turn, unless it cost a life or was for fun."""
    cost_life: bool = False
    for_fun: bool = False
    class_members: tuple[int, ...] = ()
    """Those who answer it against the player."""
    class_point: bool = False
    overturned: frozenset[int] = frozenset()
    returned_save: int | None = None
    """The helper of a Save that an overturn made needless."""

    @property
    def slot(self) -> str:
        return self.space.slot

    @property
    def prize(self) -> int | None:
        return None if self.for_fun else self.stake

    @property
    def against_the_class(self) -> bool:
        """Whether it counts in the running score, which one that the player walked away from does not."""
        return bool(self.class_members) and self.outcome in ("won", "lost")

    @property
    def class_is_shown(self) -> bool:
        return self.against_the_class and self.shown.issuperset(self.class_members)

    @property
    def right_in_class(self) -> int:
        return sum(self.verdicts.get(each, False) for each in self.class_members)


class Turn(Struct, frozen=True):
    """An overturn logs it, so a new field needs a default."""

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
    left: Literal["", "walked", "stopped"] = ""
    left_after: int = 0
    """How the player left, and after how many questions. It outlasts an overturn that changes `ending`."""
    fun: Literal["", "playing", "done"] = ""
    """Playing on after the ending."""

    @property
    def goes_on(self) -> bool:
        return not self.ending or self.fun == "playing"

    @property
    def lives_lost(self) -> int:
        return sum(asked.cost_life for asked in self.asked)

    @property
    def points(self) -> tuple[int, int]:
        """The player's, and the class's."""
        counted = [asked for asked in self.asked if asked.against_the_class]
        return sum(asked.outcome == "won" for asked in counted), sum(asked.class_point for asked in counted)

    @property
    def spent(self) -> dict[Cheat, int]:
        return {cheat: helper for asked in self.asked for cheat, helper in asked.cheats.items()}

    @property
    def free(self) -> list[Space]:
        taken = {asked.space for asked in self.asked}
        return [space for space in self.spaces if space not in taken]


class Correction(Struct, frozen=True):
    """A ruling as it stands after an overturn."""

    number: int
    """The question's place in its turn, from 1."""
    person: int
    right: bool


class State(Game, frozen=True, kw_only=True):
    options: Options
    phase: Phase = "titles"
    shuffled: Mapping[str, tuple[str, ...]] = {}
    """Each deck's slots, top first."""
    turns: tuple[Turn, ...] = ()
    left_during: Phase | None = None
    """Where the turn stood when its player was taken out of the game."""
    chosen_pawns: Mapping[int, Pawn] = {}
    correction: Correction | None = None
    """The latest, which is announced until the next question or turn."""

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
    def target_step(self) -> int:
        """That of the open question, or else the next. The pawn passes over the step of one that cost a life."""
        return len(self.turn.asked) + (self.phase not in OPEN_QUESTION)

    @property
    def has_just_become_safe(self) -> bool:
        """Whether the latest question took the pawn to a safe step, or past one."""
        won = [step for step, asked in enumerate(self.turn.asked[:-1], 1) if asked.outcome == "won"]
        safe_amount = self.options.safe_amount
        return not self.turn.ending and safe_amount(self.turn.step) > safe_amount(max(won, default=0))

    @property
    def lives_left(self) -> int:
        """Those that can still be used, which none can on the last question."""
        return 0 if self.turn.ending or self.at_the_million else self.options.extra_lives - self.turn.lives_lost

    @property
    def may_play_on(self) -> bool:
        """Whether the turn has ended, and its free spaces are about to be played for fun."""
        turn = self.turn
        return self.options.play_on and turn.ending in ("lost", "walked") and not turn.fun and bool(turn.free)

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
    def best_players(self) -> tuple[int, ...]:
        """The champion, or the leaders. Where nobody has won anything, those who beat the class by the most."""
        margins = {turn.player: turn.points[0] - turn.points[1] for turn in self.turns if turn.player in self.scores}
        ahead = tuple(player for player, margin in margins.items() if margin == max(margins.values()) > 0)
        return (self.champion,) if self.champion else self.leaders or ahead

    @property
    def contestants(self) -> tuple[int, ...]:
        """The player whose turn it is, if there is one."""
        return (self.turn.player,) if self.turns else ()

    @property
    def between_questions_of_a_turn(self) -> bool:
        return self.phase in ("turn", *PICKING, "revealed", "safe") and self.turn.goes_on

    @property
    def at_the_million(self) -> bool:
        """Whether it is the next question, or the one that is showing."""
        if self.phase in CARD_SHOWING or not self.turn.goes_on:
            return bool(self.turn.asked) and self.asked.space.deck == MILLION
        return len(self.turn.free) == 1

    @property
    def classmates(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players if not player.competes)

    @property
    def class_members(self) -> tuple[int, ...]:
        """Those who answer against the player: the classmates, or else the other players."""
        rivals = tuple(each for each in self.competitors if each != self.turn.player)
        return (self.classmates or rivals) if self.options.class_score else ()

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
