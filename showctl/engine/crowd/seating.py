"""Which guests hold a player's buzzer, and which names the crowd has."""

from showctl.engine.crowd.events import Seated
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal, name_key


def seats_held(show: Show) -> list[Seated]:
    """In the present game or, once its players are confirmed, the next."""
    crowd, play = show.evening.crowd, show.real_play
    if crowd is None or not crowd.seats:
        return []
    return [crowd.seats[each.person] for each in play.lineup or play.game.players if each.person in crowd.seats]


def require_own_name(show: Show, name: str, person: int | None = None) -> None:
    """Raises `Refusal` if a guest or a team has the name, unless this person stands for them."""
    if (crowd := show.evening.crowd) is None:
        return
    guest, team = crowd.by_name.get(name_key(name), 0), crowd.plan.team_called(name)
    seat = crowd.seats.get(person or 0)
    if (guest or team) and not (seat and (seat.guest == guest or seat.stands_for(guest, team))):
        holder = "A guest" if guest else "A table"
        raise Refusal(f"{holder} is already called {name}. Give the player another name, such as with an initial.")
