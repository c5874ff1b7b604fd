"""People joining, leaving and handing over a game. Each event applies to any state of it, whatever its line-up."""

from msgspec import structs

from showctl.engine.game import Departure, Event, Game
from showctl.engine.setup import MAX_PLAYERS, Player


class PlayerAdded(Event[Game], frozen=True, tag="show.player-added"):
    """Takes the first empty seat, so that nobody's buzzer or light moves. Whoever comes back has their score again."""

    aside = lasting = True
    player: Player
    score: int

    def apply(self, game: Game) -> Game:
        player, score = self.player, self.score
        if any(each.id == player.id for each in game.players):
            return game
        if gone := game.departed.get(player.id):
            player, score = gone.player, gone.score
        if (double := game.played_by(player.person)) is not None:
            game = _left(game, double)
        if player.competes and len(game.competitors) >= MAX_PLAYERS:
            return game
        taken = {each.seat for each in game.players}
        seat = next(seat for seat in (player.seat, *range(1, len(taken) + 2)) if seat and seat not in taken)
        return game.but(
            players=tuple(sorted((*game.players, structs.replace(player, seat=seat)), key=lambda each: each.seat)),
            scores={**game.scores, player.id: score} if player.competes else game.scores,
            departed={each: gone for each, gone in game.departed.items() if each != player.id},
        )

    def describe(self, game: Game) -> str:
        score = f" with {game.money(self.score)}" if self.player.competes else ""
        return f"{self.player.name} joined{score}"


class PlayerRemoved(Event[Game], frozen=True, tag="show.player-removed"):
    aside = lasting = True
    player: Player

    def apply(self, game: Game) -> Game:
        player = game.played_by(self.player.person)
        return game if player is None or game.competitors == (player,) else _left(game, player)

    def describe(self, game: Game) -> str:
        return f"{self.player.name} left the game"


class PlayerReplaced(Event[Game], frozen=True, tag="show.player-replaced"):
    aside = lasting = True
    player: Player
    successor: Player
    unfinished: str = ""
    """The slot of a question that is still being written, whose draft is not handed on."""

    def apply(self, game: Game) -> Game:
        player, person = game.played_by(self.player.person), self.successor.person
        if player is None or game.played_by(person) is not None:
            return game
        handed = structs.replace(game.player(player), name=self.successor.name, holder=person)
        return game.but(
            players=tuple(handed if each.id == player else each for each in game.players),
            writings={key: writing for key, writing in game.writings.items() if key != (self.unfinished, player)},
        )

    def describe(self, game: Game) -> str:
        return f"{self.successor.name} took the place of {self.player.name}"


def _left(game: Game, player: int) -> Game:
    return game.but(
        players=tuple(each for each in game.players if each.id != player),
        scores={each: score for each, score in game.scores.items() if each != player},
        departed={**game.departed, player: Departure(game.player(player), game.scores.get(player, 0))},
    )


SEAT_EVENTS = (PlayerAdded, PlayerRemoved, PlayerReplaced)
