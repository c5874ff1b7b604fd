"""An evening's running order: the games so far, the totals, and who goes through."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from random import Random
from typing import Any

from showctl.engine import records
from showctl.engine.game import Event, Game, ranked
from showctl.engine.opening import Identity, arrange, first_state, used_by
from showctl.engine.registry import rules_of
from showctl.engine.setup import Player, ShowPlan
from showctl.engine.show import Show


def games_so_far(show: Show) -> tuple[Game, ...]:
    return (*show.play.finished, show.real_play.game)


def scores_by_person(game: Game) -> dict[int, int]:
    return {game.player(player).person: score for player, score in game.scores.items()}


def _accounts(show: Show) -> tuple[dict[int, int], dict[int, int]]:
    """Each person's total and latest score. A carried score goes on with its seat, but counts for whoever won it."""
    total: dict[int, int] = {}
    latest: dict[int, int] = {}
    for plan, game in zip(show.plan.games, games_so_far(show), strict=False):
        # A player's id is that of the person who first had the seat.
        carried = {player: latest.pop(player, 0) for player in game.scores if plan.carry_scores}
        for player, score in game.scores.items():
            person = game.player(player).person
            total[person], latest[person] = total.get(person, 0) + score - carried.get(player, 0), score
    return total, latest


def latest_scores(show: Show) -> dict[int, int]:
    """What each person would carry into a game now."""
    return _accounts(show)[1]


def totals(show: Show) -> dict[int, int]:
    """By person, for everybody who has a score in any game. One that was carried into a later game counts once."""
    return _accounts(show)[0]


def places(show: Show) -> dict[int, int]:
    """By person, best first. Of equal totals, one that won a tiebreak comes first."""
    games = (game for game in games_so_far(show) if game.tiebreak_winner in game.winners)
    tiebreaks = Counter(game.player(player).person for game in games for player in game.winners)
    return ranked({person: (total, tiebreaks[person]) for person, total in totals(show).items()})


def qualifiers(show: Show) -> list[int]:
    """The people whom the next game is waiting for: the winners of the games that it names."""
    assert show.next_plan
    games = (games_so_far(show)[number - 1] for number in show.next_plan.advance)
    return list(dict.fromkeys(game.player(player).person for game in games for player in game.winners))


def listed_next(show: Show) -> tuple[Player, ...]:
    """Those whom the next game lists. While games list the same people, a seat stays with whoever it was handed to."""
    assert show.next_plan
    listed = show.next_plan.players
    earlier = zip(reversed(show.plan.games[: show.real_play.number]), reversed(games_so_far(show)), strict=True)
    alike = [game for _, game in takewhile(lambda each: _competing(each[0].players) == _competing(listed), earlier)]
    for game in reversed(alike):
        known = {player.person for player in listed}
        successors = {
            player.id: player.person
            for player in game.players
            if player.person not in known and game.played_by(player.id) is None
        }
        listed = tuple(
            show.evening.roster.player(successors.get(player.person, player.person), competes=player.competes)
            for player in listed
        )
    return listed


def _competing(players: tuple[Player, ...]) -> set[int]:
    return {player.person for player in players if player.competes}


def needs_lineup(show: Show) -> bool:
    return bool(show.play.interval and show.next_plan and show.next_plan.stand_ins and show.play.lineup is None)


def next_players(show: Show) -> tuple[Player, ...]:
    """Those of the next game, in seat order. Until the producer confirms who goes through, the winners do."""
    listed, roster = listed_next(show), show.evening.roster
    lineup = show.play.lineup or (*listed, *map(roster.player, qualifiers(show)))
    competing = dict.fromkeys(player.person for player in lineup if player.competes)
    # Somebody who has won a seat no longer helps.
    helping = (player.person for player in listed if not player.competes and player.person not in competing)
    return (*map(roster.player, competing), *(roster.player(person, competes=False) for person in helping))


def next_game(show: Show) -> Game:
    """The next game as it would open now, without any scores that are carried into it."""
    plan = show.next_plan
    assert plan
    questions = arrange(plan, show.play.used | used_by(show.game_plan, show.game))
    game = first_state(plan, show.plan.theme, next_players(show), questions)
    rules = rules_of(plan)
    for event in rules.open(game, Random(plan.seed)):
        game = rules.apply(game, event) if isinstance(event, Event) else game
    return game


def title_on_air(show: Show, number: int) -> str:
    """What tells a game from the evening's others, for the room."""
    plan = show.plan.games[number - 1]
    return show.game.say("Game {number}", number=number) if plan.title_on_air else plan.title


def opening(
    plan: ShowPlan,
    number: int,
    players: tuple[Player, ...],
    used: frozenset[Identity] = frozenset(),
    carried: dict[int, int] | None = None,
) -> Iterator[Any]:
    """The events that lay a game out."""
    game_plan = plan.games[number - 1]
    questions = arrange(game_plan, used)
    game = first_state(game_plan, plan.theme, players, questions)
    scores = {player: (carried or {}).get(player, score) for player, score in game.scores.items()}
    yield records.GameOpened(number, players, questions, scores)
    yield from rules_of(game_plan).open(game.but(scores=scores), Random(game_plan.seed))
