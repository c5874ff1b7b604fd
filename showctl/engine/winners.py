"""A game's winners and scores, whether its contestants had seats or were the crowd."""

from typing import NamedTuple

from showctl.engine.game import Game
from showctl.engine.show import Show

MAX_CROWD_NAMES = 4


class Winners(NamedTuple):
    names: tuple[str, ...]
    text: str
    """The names as they are said. Empty if nobody has won."""
    score: int | None


def winners_of(show: Show, number: int) -> Winners:
    """Of a game that has opened. If it is not over, they are those who would win if it ended now."""
    play = show.real_play
    game = (*play.finished, play.game)[number - 1]
    if not game.by_crowd:
        players = game.winners if game.over else play.rules.winners(game)
        best = max((game.score(player) for player in players), default=None)
        return Winners(tuple(map(game.name, players)), game.names(players), best)
    # Only a show with a crowd needs numpy, which is slow to load.
    from showctl.engine.crowd.contest import crowd_winners

    entrants = crowd_winners(show, number)
    names = tuple(each.name for each in entrants)
    return Winners(names, few_names(game, names), entrants[0].score if entrants else None)


def few_names(game: Game, names: tuple[str, ...]) -> str:
    """Hundreds can be tied."""
    if len(names) <= MAX_CROWD_NAMES:
        return game.listed(names)
    named = names[: MAX_CROWD_NAMES - 1]
    return game.listed([*named, game.say("{count} others", count=f"{len(names) - len(named):,}")])


def scores_by_name(show: Show) -> dict[str, int]:
    """Of the present game: its players in seat order, or else the crowd's best 500, best first."""
    game = show.game
    if not game.by_crowd:
        return {game.name(player): game.scores[player] for player in game.competitors}
    from showctl.engine.crowd.contest import leaderboard

    return {each.name: each.score for each in leaderboard(show, show.play.number)}
