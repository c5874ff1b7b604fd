"""The kinds of argument that a command takes. Each reads its words, and makes its input on a console."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from showctl.engine.game import Game
from showctl.protocol.actions import Choice, Input
from showctl.protocol.commands import MAX_AMOUNT, MAX_TEXT_CHARACTERS, Refusal, short_text, whole_number


def player_choice(game: Game, players: Iterable[int], label: str = "Player") -> Input:
    return Input("choice", label, choices=tuple(Choice((name,), name) for name in map(game.name, players)))


@dataclass(frozen=True)
class Argument:
    """One word, passed on as it was typed."""

    name: str
    """As the reference shows it, such as `PLAYER`."""
    _: KW_ONLY
    optional: bool = False
    rest: bool = False
    """It takes all the words that are left."""
    absent: ClassVar[Any] = ""
    """Its value when it is optional and left out."""

    def __str__(self) -> str:
        usage = f"{self.name}..." if self.rest else self.name
        return f"[{usage}]" if self.optional else usage

    @property
    def label(self) -> str:
        return self.name.capitalize()

    def width(self, words: Sequence[str]) -> int:
        """How many words it needs from the start of these."""
        return max(1, len(words)) if self.rest else 1

    def read(self, game: Any, words: Sequence[str]) -> Any:
        """The value that the command's function is given. Raises `Refusal`."""
        return " ".join(words)

    def input(self, game: Any) -> Input:
        return Input("text", self.label, high=MAX_TEXT_CHARACTERS, optional=self.optional)


@dataclass(frozen=True, kw_only=True)
class Words(Argument):
    """All the words that are left, as a tuple."""

    rest: bool = True
    absent = ()

    def read(self, game: Game, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(words)


@dataclass(frozen=True, kw_only=True)
class Text(Argument):
    """All the words that are left, as one line."""

    rest: bool = True
    limit: int = MAX_TEXT_CHARACTERS

    def read(self, game: Game, words: Sequence[str]) -> str:
        return short_text(" ".join(words), f"The {self.name.lower()}", self.limit)

    def input(self, game: Game) -> Input:
        return Input("text", self.label, high=self.limit, optional=self.optional)


@dataclass(frozen=True, kw_only=True)
class Number(Argument):
    """A whole number, as people type one."""

    low: int = -MAX_AMOUNT
    high: int = MAX_AMOUNT
    absent = None

    def read(self, game: Game, words: Sequence[str]) -> int:
        return whole_number(words[0], f"The {self.name.lower()}", self.low, self.high)

    def input(self, game: Game) -> Input:
        return Input("number", self.label, self.low, self.high, optional=self.optional)


@dataclass(frozen=True)
class OneOf(Argument):
    """One of the words in its name, such as `on|off`, in lower case."""

    def read(self, game: Game, words: Sequence[str]) -> str:
        if (word := words[0].casefold()) not in self.name.split("|"):
            raise Refusal(f"Write one of these in place of '{words[0]}': {self.name.replace('|', ', ')}.")
        return word

    def input(self, game: Game) -> Input:
        choices = tuple(Choice((word,), word.capitalize()) for word in self.name.split("|"))
        return Input("choice", "Choice", choices=choices, optional=self.optional)


@dataclass(frozen=True)
class Person(Argument):
    """Anybody in the game, by name or seat. Its value is their id."""

    name: str = "PLAYER"
    _: KW_ONLY
    among: Callable[[Any], Iterable[int]] | None = None
    """Those whom a console offers."""
    own: bool = False
    """A player who gives the command may name only themselves."""
    absent = None

    def read(self, game: Game, words: Sequence[str]) -> int:
        return game.find(" ".join(words))

    def input(self, game: Game) -> Input:
        return player_choice(game, self.among(game) if self.among else self._everyone(game), self.label)

    def _everyone(self, game: Game) -> Iterable[int]:
        return (player.id for player in game.players)


@dataclass(frozen=True)
class Competitor(Person):
    """Somebody who has a score."""

    def read(self, game: Game, words: Sequence[str]) -> int:
        return game.competitor(" ".join(words))

    def _everyone(self, game: Game) -> Iterable[int]:
        return game.competitors
