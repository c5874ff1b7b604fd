"""All that is known about one command."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack

from msgspec import Struct

from showctl.engine.commands.arguments import Argument, Person, Text
from showctl.engine.game import Game
from showctl.protocol.actions import Action, Input
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import CREW, Role, Viewer

StateT = TypeVar("StateT")
"""A format's commands are about its `Game`. The engine's and the services' are about the `Show`."""
PhaseT = TypeVar("PhaseT", bound=str)
Staleness = Literal["step", "history", "question", "never"]
"""What makes a command that is on its way stale: a step that moves the game on, any step or undo, or a new question."""
NOT_HOST: frozenset[Role] = frozenset({"producer", "scorekeeper"})
PRODUCER_ONLY: frozenset[Role] = frozenset({"producer"})


class Button(Struct, frozen=True):
    """How a command is offered. Its fields are those of `Action`."""

    label: str
    key: str = ""
    words: tuple[str, ...] = ()
    """The first arguments, which the button itself gives."""
    inputs: tuple[Input, ...] | None = None
    """With None, there is one for each further argument that is required or is a `Text`."""
    group: Literal["main", "player", "history", "more", "setup"] = "main"
    primary: bool = False
    tone: Literal["", "right", "wrong", "danger"] = ""
    player: int | None = None
    confirm: str = ""


@dataclass(frozen=True, eq=False)
class Declaration(Generic[StateT]):
    verb: str
    summary: str
    """What it does, for the reference."""
    arguments: tuple[Argument, ...] = ()
    _: KW_ONLY
    run: Callable[..., Iterable[Any]] = lambda *values: ()
    """Takes the state and a value for each argument, and gives events. A service brings its own."""
    uses_chance: bool = False
    """`run` also takes `chance`."""
    why_not: Callable[[StateT], str] = lambda state: ""
    """Why it cannot be given now, whatever its arguments. Empty if it can."""
    buttons: Button | Callable[[StateT, Viewer], Iterable[Button]] | None = None
    """Offered whenever it can be given."""
    always_shown: bool = False
    """While it cannot be given, its buttons are disabled and not hidden."""
    roles: frozenset[Role] = CREW
    players: Callable[[StateT], Collection[int]] | None = None
    """The players who may give it now from their own devices."""
    step: bool = True
    stale: Staleness = "step"
    meaning: Callable[[StateT, Sequence[str]], object] | None = None
    """What else it relies on, given its button's words. It is stale once the text of that has changed."""
    osc: bool = True
    """OSC may give it without the rig listing it."""
    set_up: bool = False
    """It is refused while the show is locked."""
    correction: bool = False
    """It puts right something earlier, and a replay marks it."""

    @property
    def usage(self) -> str:
        return " ".join((self.verb, *map(str, self.arguments)))

    def split(self, words: Sequence[str]) -> list[Sequence[str]]:
        """Each argument's words. Raises `Refusal` if there are too few or too many."""
        parts, complete = self._split(words)
        if not complete or sum(map(len, parts)) < len(words):
            raise Refusal(f"Write it as: {self.usage}")
        return parts

    def is_complete(self, words: Sequence[str]) -> bool:
        """Whether these words give every required argument."""
        return self._split(words)[1]

    def read(self, game: Game, words: Sequence[str]) -> list[Any]:
        """A value for each argument. Raises `Refusal`."""
        return [
            argument.absent if argument.optional and not any(part) else argument.read(game, part)
            for argument, part in zip(self.arguments, self.split(words), strict=True)
        ]

    def events(self, state: StateT, game: Game, words: Sequence[str], chance: Random) -> Iterable[Any]:
        """What giving it now leads to. Raises `Refusal`."""
        self.split(words)
        if reason := self.why_not(state):
            raise Refusal(reason)
        values = self.read(game, words)
        return self.run(state, *values, chance=chance) if self.uses_chance else self.run(state, *values)

    def is_open_to(self, state: StateT, game: Game, player: int, words: Sequence[str]) -> bool:
        """Whether this player may give it now, from their own device."""
        if not self._admits(state, player) or self.why_not(state):
            return False
        parts = zip(self.arguments, self._split(words)[0], strict=True)
        own = ((each, part) for each, part in parts if isinstance(each, Person) and each.own)
        try:
            return all(part and argument.read(game, part) == player for argument, part in own)
        except Refusal:
            return False

    def action(self, game: Game, button: Button, disabled: str = "", version: str = "") -> Action:
        inputs = button.inputs
        if inputs is None:
            further = self.arguments[len(button.words) :]
            inputs = tuple(each.input(game) for each in further if isinstance(each, Text) or not each.optional)
        words = (self.verb, *button.words)
        return Action(
            words,
            button.label,
            inputs,
            button.key,
            button.group,
            button.primary,
            button.tone,
            button.player,
            disabled,
            version,
            button.confirm,
        )

    def buttons_for(self, state: StateT, viewer: Viewer) -> Iterable[Button]:
        """None while it cannot be given, and for a player only their own."""
        if self.buttons is None or not (viewer.crew or self._admits(state, viewer.player)):
            return ()
        if not self.always_shown and self.why_not(state):
            return ()
        buttons = [self.buttons] if isinstance(self.buttons, Button) else self.buttons(state, viewer)
        return buttons if viewer.crew else (each for each in buttons if each.player in (None, viewer.player))

    def _admits(self, state: StateT, player: int | None) -> bool:
        return self.players is not None and player in self.players(state)

    def _split(self, words: Sequence[str]) -> tuple[list[Sequence[str]], bool]:
        parts, complete = [], True
        for argument in self.arguments:
            width = argument.width(words)
            complete = complete and (argument.optional or len(words) >= width)
            parts.append(words[:width])
            words = words[width:]
        return parts, complete


class InPhase(Generic[PhaseT]):
    """A `why_not` that allows a command in these phases alone. `InPhase[YourPhase]` has their names type-checked."""

    def __init__(self, *phases: PhaseT, otherwise: str = "That is not possible now.") -> None:
        self._phases, self._otherwise = phases, otherwise

    def __call__(self, game: Game) -> str:
        return "" if game.phase in self._phases else "The game is over." if game.over else self._otherwise


class Details(TypedDict, total=False):
    """The optional fields of `Declaration`."""

    uses_chance: bool
    why_not: Callable[[Any], str]
    buttons: Button | Callable[[Any, Viewer], Iterable[Button]]
    always_shown: bool
    roles: frozenset[Role]
    players: Callable[[Any], Collection[int]]
    step: bool
    stale: Staleness
    meaning: Callable[[Any, Sequence[str]], object]
    osc: bool
    set_up: bool
    correction: bool


def command(
    verb: str, summary: str, *arguments: Argument, **details: Unpack[Details]
) -> Callable[[Callable[..., Iterable[Any]]], Declaration[Any]]:
    """Declares the function below it as a command."""
    return lambda run: Declaration(verb, summary, arguments, run=run, **details)
