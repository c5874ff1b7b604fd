"""What the ready-made slides say of a game that the crowd plays."""

from collections import Counter
from collections.abc import Iterator

from showctl.engine.setup import MAX_PLAYERS
from showctl.engine.show import Show
from showctl.protocol.slides import SlideRow

TEAM_RULES = {
    "average": "A table’s score is the average of its players’ scores",
    "total": "A table’s score is the total of its players’ scores",
    "best": "A table’s score is that of its best player",
    "shared": "Each table gives one answer, and the last one sent counts",
}


def rules(show: Show) -> Iterator[str]:
    """Those that come from the crowd's settings, and not the game's."""
    game, plan = show.real_play.game, show.plan.crowd
    if plan is None or not game.by_crowd:
        return
    if plan.seconds:
        timed = "You have {seconds} seconds, and a quicker answer wins more"
        phrase = timed if plan.speed_bonus else "You have {seconds} seconds to answer"
        yield game.say(phrase, seconds=f"{plan.seconds:g}")
    if plan.teams:
        yield game.say(TEAM_RULES[plan.team_score])
    yield game.say("The top of the leaderboard wins")


def players(show: Show) -> tuple[tuple[SlideRow, ...], str]:
    """The rows and the text of Meet the players: the tables by name if they are few, and how many are playing."""
    game, crowd = show.real_play.game, show.evening.crowd
    if crowd is None or not crowd.joined:
        return (), game.say("Everybody plays, on their phones")
    sizes = Counter(guest.team for guest in crowd.guests if guest.team and not guest.removed)
    names = [crowd.plan.teams[team - 1].name for team in sorted(sizes)] if len(sizes) <= MAX_PLAYERS else []
    phrase = "{guests} playing, at {tables} tables" if len(sizes) > 1 else "{guests} playing"
    text = game.say(phrase, guests=f"{crowd.joined:,}", tables=len(sizes))
    return tuple(SlideRow(name, people=(name,), appearances=(None,)) for name in names), text
