"""What a game must supply to be played."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct

from showctl.engine.commands.declaration import Declaration
from showctl.engine.game import Event, GameT
from showctl.engine.outline import BoardShape, Outline
from showctl.engine.setup import Problem, Question
from showctl.protocol.actions import Action
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.panels import Stage, Verdict
from showctl.protocol.roles import Viewer

Events = Iterable[Event[Any]]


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


class CrowdOffer(Struct, frozen=True):
    """The question on air, as the crowd may play it."""

    slot: str
    value: int
    """What a right answer earns. With wagers, it is what any guest may stake."""
    state: Literal["wagers", "open", "closed", "revealed"]
    """It is `open` until somebody responds, or any answer is shown. Only a final question can have `wagers`."""
    invited: bool = True
    """Otherwise only `ask-room` opens it."""
    final: bool = False
    own_clock: bool = False
    """The game closes it, and the crowd's clock does not."""
    one_contestant: bool = False
    """One player has the question, and the displays compare the room with them."""


class Ruling(Struct, frozen=True):
    player: int
    right: bool
    paid: int
    """What it really added to the score, or took off."""
    stake: int
    wagered: bool = False
    overturned: bool = False
    refunded: bool = False
    note: str = ""
    """What else there is to say, such as `Saved by Kit`."""
    written_by: int | None = None
    """Whose written answer was ruled on, if it was not the player's own."""


class ScoreLine(Struct, frozen=True):
    """A row of the printed score sheet, with a cell for each player."""

    group: str
    """The title of its table, such as a round's."""
    label: str
    amount: str = ""
    kind: Literal["blank", "box", "total"] = "blank"
    slot: str = ""
    """Its question, so that it is ticked once that has been played."""
    filled: Mapping[int, str] = {}
    """By player: what is already known."""


class Paper(Struct, frozen=True):
    """What a host needs, beside the questions, to finish a game without the computer."""

    lines: tuple[ScoreLine, ...] = ()
    """With none, the score sheet has one for each question."""
    reminders: tuple[str, ...] = ()
    """The rules, in a few sentences."""
    order: tuple[str, ...] = ()
    """The slots as they are dealt, if that is not as they were arranged."""


class Format(ABC, Generic[GameT]):
    """Pure rules: time and chance are passed in, and nothing is changed in place."""

    title: ClassVar[str]
    style: ClassVar[str] = "studio"
    version: ClassVar[int] = 1
    """Raise it when an event's fields change, and mend old ones in `upgrade`."""
    presets: ClassVar[Mapping[str, Struct]]
    """The options under each name that a show's `rules` may give."""
    new_show_options: ClassVar[Mapping[str, object]] = {}
    """What a new show sets, under any rules. It is for what a preset cannot turn on without changing existing shows."""
    phases: ClassVar[tuple[str, ...]] = ()
    """Every phase that a game can be in, so that a mistyped one in a rig's trigger is found."""
    looks: ClassVar[tuple[str, ...]] = ()
    stings: ClassVar[tuple[str, ...]] = ()
    """The names of its own cues."""
    events: ClassVar[tuple[type[Event[Any]], ...]]
    state: type[GameT]
    commands: ClassVar[Sequence[Declaration[Any]]] = ()
    """In the order of their buttons."""

    @cached_property
    def verbs(self) -> tuple[str, ...]:
        return tuple(declaration.verb for declaration in self.commands)

    def declaration(self, verb: str) -> Declaration[GameT] | None:
        return self._declarations.get(verb)

    @cached_property
    def _declarations(self) -> Mapping[str, Declaration[GameT]]:
        return {declaration.verb: declaration for declaration in self.commands}

    @property
    def for_crowd(self) -> "Format[GameT] | None":
        """The rules of a game with no players, which the crowd plays. Their events must be among this format's."""
        return None

    # Before the game

    def helpers(self, options: Any, players: Sequence[str] = ()) -> Sequence[str]:
        """The names of those who take part without competing, beside these competitors."""
        return ()

    def arrange(self, questions: Sequence[Question], options: Any) -> dict[str, Question]:
        """Gives each question a slot. Those whose slot begins with `spare` can be swapped in."""
        return {str(number): question for number, question in enumerate(questions, 1)}

    def outline(self, options: Any, players: int) -> Outline:
        """The boards and lists that the question editor shows, for this many competitors."""
        return Outline()

    def reshape(self, options: Any, boards: Sequence[BoardShape]) -> Mapping[str, object]:
        """The values that options must take for the outline to have these boards."""
        return {}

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
        if (declaration := self._declarations.get(command.verb)) is None:
            raise Refusal(f"There is no '{command.verb}' in this game.")
        return declaration.events(game, game, command.words, chance)

    def is_open_to(self, game: GameT, player: int, command: Command) -> bool:
        """Whether this player may give the command now, from their own device."""
        declaration = self._declarations.get(command.verb)
        return declaration is not None and declaration.is_open_to(game, game, player, command.words)

    def is_complete(self, game: GameT, command: Command) -> bool:
        """Whether the command has all the words that it needs, so that a number sent with it by OSC is a button's."""
        declaration = self._declarations.get(command.verb)
        return declaration is None or declaration.is_complete(command.words)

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
        """The countdown ran out or, in a game with no players, the crowd's clock."""
        return ()

    def pens(self, game: GameT) -> Pens | None:
        """Giving one lets players `write`, and the crew `transcribe` and `withhold`."""
        return None

    def crowd_offer(self, game: GameT) -> CrowdOffer | None:
        """Giving one lets a show's crowd play along."""
        return None

    def floor(self, game: GameT) -> int | None:
        """The lowest that `adjust` may take a score."""
        return None

    def between_questions(self, game: GameT) -> bool:
        """Whether `end-game` may be given."""
        return game.responding is None

    def after_leaving(self, game: GameT) -> GameT:
        """The state without any reliance on `game.departed`. It is asked in any phase, since undo keeps a removal."""
        if game.control is None or game.control not in game.departed:
            return game
        seat = game.seat(game.control)
        return game.but(control=min(game.competitors, key=lambda player: game.seat(player) < seat))

    def winners(self, game: GameT) -> tuple[int, ...]:
        """Who has won. It is asked again whenever a game that is over changes."""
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

    def actions(self, game: GameT, viewer: Viewer) -> Iterable[Action]:
        """The buttons of the crew, or of one player."""
        return (each.action(game, button) for each in self.commands for button in each.buttons_for(game, viewer))

    # Optional

    def simulate(self, game: GameT, chance: Random) -> Sequence[str]:
        """The next few commands of a simulated game. With none, they are drawn from the actions."""
        return ()

    def featuring(
        self, game: GameT, questions: Sequence[Question], question: Question, slot: str
    ) -> tuple[Sequence[Question], Any]:
        """The questions and options with which a rehearsal soon comes to one of `questions`. `game` has none yet."""
        return [question, *(each for each in questions if each is not question)], game.options

    def lead_in(self, game: GameT, slot: str) -> Sequence[str]:
        """The next few commands on the way to this slot's question and its reveal. With none, they are simulated."""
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

    def paper(self, game: GameT) -> Paper:
        """For the host's cards. It is asked of a game that has opened, in any phase."""
        return Paper()

    def rules_in_brief(self, game: GameT) -> Iterable[str]:
        """A few short lines for the rules slide, from the game's options."""
        return self.paper(game).reminders

    def rulings(self, game: GameT) -> Mapping[str, Sequence[Ruling]]:
        """By slot, for reports and disputes."""
        return {}

    def voided(self, game: GameT) -> Collection[str]:
        """The slots of played questions that no longer count. Their rulings are kept, for the record alone."""
        return ()

    def result(self, game: GameT, slot: str) -> tuple[Verdict, str]:
        """What came of a revealed question: a verdict on its players, and a few words for the screen."""
        rulings = self.rulings(game).get(slot)
        if right := [ruling.player for ruling in rulings or () if ruling.right]:
            return "right", game.say("Right: {name}", name=game.names(right))
        return ("wrong", game.say("No right answer")) if rulings else ("", "")

    def statistics(self, game: GameT) -> Mapping[str, Mapping[int, int]]:
        """Further figures for the report: by name, then by player."""
        return {}

    def highlights(self, game: GameT) -> Sequence[str]:
        """A few lines for the client's results, on what the scores do not tell."""
        return ()

    def upgrade(self, event: dict[str, Any], version: int) -> dict[str, Any]:
        """An event that an earlier `version` logged, as this one would have."""
        return event


AnyFormat = Format[Any]
