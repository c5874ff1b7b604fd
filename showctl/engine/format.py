"""What a game must supply to be played."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct

from showctl.engine.game import Event, GameT
from showctl.engine.setup import Problem, Question
from showctl.protocol.actions import Action
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.panels import Stage
from showctl.protocol.roles import Viewer

Events = Iterable[Event[Any]]
Rule = Callable[[GameT, Command, Random], Events]


class Buzzers(Struct, frozen=True):
    state: Literal["closed", "waiting", "open"] = "closed"
    """A press while they are `waiting` is early."""
    eligible: tuple[int, ...] = ()
    tie_window_ms: float = 0
    early_lockout_ms: float = 0


class Countdown(Struct, frozen=True):
    id: str
    """A new id starts the timer again."""
    label: str
    seconds: float


class Pens(Struct, frozen=True):
    """A question that is answered in writing."""

    slot: str
    writers: tuple[int, ...]
    open: bool
    revealed: tuple[int, ...] = ()


class Ruling(Struct, frozen=True):
    player: int
    right: bool
    paid: int
    """What it really added to the score, or took off."""
    stake: int
    wagered: bool = False
    overturned: bool = False
    refunded: bool = False


class Format(ABC, Generic[GameT]):
    """Pure rules: time and chance are passed in, and nothing is changed in place."""

    title: ClassVar[str]
    style: ClassVar[str] = "studio"
    version: ClassVar[int] = 1
    """Raise it when an event's fields change, and mend old ones in `upgrade`."""
    presets: ClassVar[Mapping[str, Struct]]
    """The options under each name that a show's `rules` may give."""
    phases: ClassVar[tuple[str, ...]] = ()
    """Every phase that a game can be in, so that a mistyped one in a rig's trigger is found."""
    looks: ClassVar[tuple[str, ...]] = ()
    stings: ClassVar[tuple[str, ...]] = ()
    """The names of its own cues."""
    events: ClassVar[tuple[type[Event[Any]], ...]]
    state: type[GameT]
    rules: Mapping[str, Rule[GameT]] = MappingProxyType({})

    # Before the game

    def helpers(self, options: Any, players: Sequence[str] = ()) -> Sequence[str]:
        """The names of those who take part without competing, beside these competitors."""
        return ()

    def arrange(self, questions: Sequence[Question], options: Any) -> dict[str, Question]:
        """Gives each question a slot. Those whose slot begins with `spare` can be swapped in."""
        return {str(number): question for number, question in enumerate(questions, 1)}

    def check(self, game: GameT, questions: Sequence[Question]) -> Iterable[Problem]:
        """What is wrong with a game that has been arranged from `questions`, but not opened."""
        return ()

    def starting_score(self, options: Any) -> int:
        return 0

    def open(self, game: GameT, chance: Random) -> Events:
        """Shuffles and the like, which are logged before the titles."""
        return ()

    # Deciding

    def decide(self, game: GameT, command: Command, chance: Random) -> Events:
        if command.verb not in self.rules:
            raise Refusal(f"There is no '{command.verb}' in this game.")
        return self.rules[command.verb](game, command, chance)

    def apply(self, game: GameT, event: Event[GameT]) -> GameT:
        return event.apply(game)

    def follow(self, game: GameT, chance: Random) -> Events:
        """What happens by itself in this state. It is asked after each step, until it gives nothing."""
        return ()

    def buzzers(self, game: GameT) -> Buzzers | None:
        """None in a game that has none."""
        return None

    def buzzed(self, game: GameT, players: tuple[int, ...], chance: Random) -> Events:
        """A race was won, or tied if there are several players."""
        return ()

    def countdown(self, game: GameT) -> Countdown | None:
        return None

    def expire(self, game: GameT, chance: Random) -> Events:
        """The countdown ran out."""
        return ()

    def pens(self, game: GameT) -> Pens | None:
        """Giving one lets players `write`, and the crew `transcribe` and `withhold`."""
        return None

    def floor(self, game: GameT) -> int | None:
        """The lowest that `adjust` may take a score."""
        return None

    def between_questions(self, game: GameT) -> bool:
        """Whether `end-game` may be given."""
        return game.responding is None

    def winners(self, game: GameT) -> tuple[int, ...]:
        """Asked again whenever a game that is over changes."""
        leaders = game.leaders
        return tuple(player for player in leaders if player == game.tiebreak_winner) or leaders

    def used(self, game: GameT) -> Iterable[str]:
        """The slots whose questions a later game of the evening must leave alone."""
        return game.played

    def spares(self, game: GameT) -> Sequence[str]:
        """The slots that may be swapped in or break a tie, best first."""
        return [slot for slot in game.questions if slot.startswith("spare") and slot not in game.played]

    def swappable(self, game: GameT) -> Mapping[str, str]:
        """The slots that a spare may be swapped into now, each with its name for the crew."""
        return {}

    # Showing

    @abstractmethod
    def view(self, game: GameT, viewer: Viewer) -> Stage:
        """Built from what `viewer` may see. All of the crew are shown the same."""

    @abstractmethod
    def actions(self, game: GameT, viewer: Viewer) -> Iterable[Action]:
        """For the crew, or for one player, who may give only the commands offered here."""

    # Optional

    def simulate(self, game: GameT, chance: Random) -> Sequence[str]:
        """The next few commands of a simulated game. With none, they are drawn from the actions."""
        return ()

    def segments(self, game: GameT) -> Sequence[str]:
        """The parts of the game, such as its rounds, for the producer's rundown."""
        return ()

    def segment(self, game: GameT) -> int:
        """The index of the part that is being played."""
        return 0

    def marks(self, game: GameT) -> Mapping[str, str]:
        """By slot: what is special about a question, for `check` and the host's cards."""
        return {}

    def rulings(self, game: GameT) -> Mapping[str, Sequence[Ruling]]:
        """By slot, for reports and disputes."""
        return {}

    def statistics(self, game: GameT) -> Mapping[str, Mapping[int, int]]:
        """Further figures for the report: by name, then by player."""
        return {}

    def upgrade(self, event: dict[str, Any], version: int) -> dict[str, Any]:
        """An event that an earlier `version` logged, as this one would have."""
        return event


AnyFormat = Format[Any]
