"""The public `Format`, which also takes `rules` or `decide`, and `actions`, in place of `commands`."""

from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random
from types import MappingProxyType

from showctl.engine import format as engine
from showctl.engine.commands.arguments import Words
from showctl.engine.commands.declaration import NOT_HOST, Declaration
from showctl.engine.format import Events
from showctl.engine.game import GameT
from showctl.protocol.actions import Action
from showctl.protocol.commands import Command, name_key
from showctl.protocol.roles import CREW, PRODUCER, Viewer

Rule = Callable[[GameT, Command, Random], Events]

# An undeclared command is treated as the built-in games' command of the same name is.
CORRECTIONS = frozenset({"overturn", "refund"})
CLOSED_TO_OSC = CORRECTIONS | {"wager"}
OPEN_TO_OSC = ("next", "arm", "roll", "right", "wrong", "pass")
REQUIRED_WORDS = (
    dict.fromkeys(("right", "wrong", "answer", "peek", "copy", "save", "reveal"), 0)
    | dict.fromkeys(("pick", "control", "classmate"), 1)
    | dict.fromkeys(("roll", "wager", "refund", "pawn"), 2)
    | {"overturn": 3}
)


class Format(engine.Format[GameT]):
    """Pure rules: time and chance are passed in, and nothing is changed in place."""

    rules: Mapping[str, Rule[GameT]] = MappingProxyType({})

    @cached_property
    def verbs(self) -> tuple[str, ...]:
        declared = (declaration.verb for declaration in self.commands)
        return (*declared, *self.rules) or OPEN_TO_OSC

    def declaration(self, verb: str) -> Declaration[GameT] | None:
        if (declared := super().declaration(verb)) or (self.commands and verb not in self.rules):
            return declared
        return Declaration(
            verb,
            "",
            (Words("WORD", optional=True),),
            roles=NOT_HOST if verb in CORRECTIONS else CREW,
            osc=(verb in self.rules or verb in OPEN_TO_OSC) and verb not in CLOSED_TO_OSC,
            correction=verb in CORRECTIONS,
        )

    def decide(self, game: GameT, command: Command, chance: Random) -> Events:
        rule = self.rules.get(command.verb)
        return rule(game, command, chance) if rule else super().decide(game, command, chance)

    def is_open_to(self, game: GameT, player: int, command: Command) -> bool:
        """An undeclared command is open to a player who is offered it."""
        if super().declaration(command.verb):
            return super().is_open_to(game, player, command)
        offered = (action for action in self.actions(game, Viewer("player", player)) if not action.disabled)
        return any(_is_given_by(game, action, command) for action in offered)

    def is_complete(self, game: GameT, command: Command) -> bool:
        """An undeclared command needs as many words as its shortest action gives."""
        if super().declaration(command.verb):
            return super().is_complete(game, command)
        actions = (action for action in self.actions(game, PRODUCER) if action.words[0] == command.verb)
        lengths = (len(action.words) - 1 + sum(not each.optional for each in action.inputs) for action in actions)
        return len(command.words) >= REQUIRED_WORDS.get(command.verb, min(lengths, default=0))


def _is_given_by(game: GameT, action: Action, command: Command) -> bool:
    """Whether the command begins with the action's words. Its player may be named by seat."""
    given, offered = [command.verb, *map(name_key, command.words)], [name_key(word) for word in action.words]
    if action.player is not None and len(offered) > 1:
        seat = str(game.seat(action.player))
        if given[1:2] == [seat] and game.find(seat) == action.player:
            offered[1] = seat
    return given[: len(offered)] == offered
