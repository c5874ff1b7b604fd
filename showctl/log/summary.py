"""Says where a log's game stands, so that a person can tell one log from another."""

from datetime import datetime

from showctl.engine.show import Show
from showctl.engine.winners import scores_by_name

MAX_SCORES_SHOWN = 4
MAX_STEP_CHARACTERS = 60


def time_of_day(wall: float) -> str:
    return f"{datetime.fromtimestamp(wall):%H:%M:%S}"


def scores_of(show: Show) -> str:
    """The highest scores, in seat order."""
    game = show.real_play.game
    if game.by_crowd:
        best = list(scores_by_name(show).items())[:MAX_SCORES_SHOWN]
        return ", ".join(f"{name} {game.money(score)}" for name, score in best) or "nobody has joined"
    leaders = sorted(game.competitors, key=lambda player: -game.scores[player])[:MAX_SCORES_SHOWN]
    shown = [
        f"{game.name(player)} {game.money(game.scores[player])}" for player in game.competitors if player in leaders
    ]
    others = len(game.competitors) - len(shown)
    return ", ".join([*shown, f"and {others} more"] if others else shown)


def last_step_of(show: Show) -> str:
    return show.steps.record.step[:MAX_STEP_CHARACTERS] if show.steps else "the show opened"
