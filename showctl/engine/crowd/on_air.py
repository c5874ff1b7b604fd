"""The words of the crowd's slides, for the room and for the host."""

from collections.abc import Iterator

from showctl.engine.game import Game
from showctl.engine.show import Show
from showctl.protocol.crowd import CrowdPanel, Place
from showctl.protocol.slides import CROWD_TEMPLATES, SlideRow, Template

PLACES = {1: "First", 2: "Second", 3: "Third"}


def title(game: Game, template: Template) -> str:
    if template == "join":
        return game.say("Play along")
    return game.say("Leaderboard") if template == "leaderboard" else game.say("The best in the room")


def host_line(show: Show, template: Template) -> str:
    """Empty for a slide that is not the crowd's."""
    if template not in CROWD_TEMPLATES or show.evening.crowd is None:
        return ""
    crowd, game = _panel(show), show.real_play.game
    if template == "join":
        closed = "The doors are closed." if not crowd.doors_open else "The room is full." if crowd.is_full else ""
        return f"{closed or 'Ask everyone to scan the code, and play along.'} Joined so far: {crowd.joined:,}."
    if not crowd.podium:
        return "Nobody in the room has scored yet."
    places = crowd.podium if template == "leaderboard" else crowd.podium[::-1]
    lines = (f"{PLACES[each.rank]}: {_names(game, each)}, with {game.money(each.score)}." for each in places)
    return " ".join(lines)


def playing_along(show: Show) -> Iterator[str]:
    """A line for the rules of a game that has its own players."""
    game, plan = show.real_play.game, show.plan.crowd
    if plan is None or game.by_crowd:
        return
    if plan.play == "final":
        yield game.say("Everyone can play the last question on their phone")
    elif plan.speed_bonus and plan.seconds:
        yield game.say("Play along on your phone: quicker right answers score more")
    else:
        yield game.say("Play along on your phone: every right answer scores")


def winner_rows(show: Show) -> Iterator[SlideRow]:
    """For the finale. If the crowd played the last game, its winner is there already."""
    game = show.real_play.game
    if show.evening.crowd and not game.by_crowd:
        for first in _panel(show).podium[:1]:
            label, amount = game.say("The best in the room"), game.money(first.score)
            yield SlideRow(_names(game, first), label, amount, first.names, (None,) * len(first.names))


def _names(game: Game, place: Place) -> str:
    if more := place.count - len(place.names):
        return f"{', '.join(place.names)} {game.say('and {count} more', count=f'{more:,}')}"
    *others, last = place.names
    return f"{', '.join(others)} {game.say('and')} {last}" if others else last


def _panel(show: Show) -> CrowdPanel:
    # Only a show with a crowd needs numpy, which is slow to load.
    from showctl.engine.crowd.panel import crowd_panel

    return crowd_panel(show)
