"""Everybody in the evening. A person has one id and one name, whichever games they play."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import structs

from showctl.engine.game import Departure, Game
from showctl.engine.setup import Player
from showctl.engine.state import State
from showctl.protocol.commands import name_key


class Roster(State, frozen=True):
    names: Mapping[int, str] = {}
    last_id: int = 0
    """The highest that a person or a player has had."""
    first_names: Mapping[int, str] = {}
    """The name under which each person joined."""

    def find(self, name: str) -> int | None:
        wanted = name_key(name)
        return next((person for person, each in self.names.items() if name_key(each) == wanted), None)

    def with_people(self, players: Iterable[Player]) -> Self:
        """Adds those who are new."""
        names, last_id = dict(self.names), self.last_id
        for player in players:
            names.setdefault(player.person, player.name)
            last_id = max(last_id, player.id, player.person)
        if (names, last_id) == (self.names, self.last_id):
            return self
        return self.but(names=names, last_id=last_id, first_names=names | dict(self.first_names))

    def renamed(self, person: int, name: str) -> Self:
        return self.but(names={**self.names, person: name})

    def player(self, person: int, competes: bool = True) -> Player:
        """That person, ready for a game that has not opened."""
        return Player(person, self.names[person], competes)

    def named(self, player: Player) -> Player:
        return structs.replace(player, name=self.names[player.person])

    def with_names(self, game: Game) -> Game:
        """The game with everybody's latest name."""
        departed = {player: Departure(self.named(gone.player), gone.score) for player, gone in game.departed.items()}
        return game.but(players=tuple(map(self.named, game.players)), departed=departed)
