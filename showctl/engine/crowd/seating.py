"""Which guests hold a player's buzzer, and which names the crowd has."""

from showctl.engine.crowd.events import Seated
from showctl.engine.crowd.names import name_on_air
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal, name_key


def seats_held(show: Show) -> list[Seated]:
    """In the present game until it is over, and in the next once its players are confirmed."""
    crowd, play = show.evening.crowd, show.real_play
    if crowd is None or not crowd.seats:
        return []
    players = play.lineup or (() if play.game.over else play.game.players)
    return [crowd.seats[each.person] for each in players if each.person in crowd.seats]


def holder_name(show: Show, seat: Seated) -> str:
    """As it may be said in public."""
    assert show.evening.crowd
    return name_on_air(show.evening.crowd.guest(seat.guest), seat.guest, show.game.say("Guest {number}"))


def require_own_name(show: Show, name: str, person: int | None = None) -> None:
    """Raises `Refusal` if a guest or a team has the name, unless this person stands for them."""
    if (crowd := show.evening.crowd) is None:
        return
    guest, team = crowd.by_name.get(name_key(name), 0), crowd.plan.team_called(name)
    seat = crowd.seats.get(person or 0)
    if (guest or team) and not (seat and (seat.guest == guest or seat.stands_for(guest, team))):
        holder = "A guest" if guest else "A table"
        raise Refusal(f"{holder} is already called {name}. Give the player another name, such as with an initial.")
