"""Guests and tables who go through to seats in a later game."""

from collections.abc import Iterable

from showctl.engine.crowd.contest import Entrant, standings_after
from showctl.engine.crowd.events import Seated
from showctl.engine.crowd.names import name_on_air, unique_name
from showctl.engine.crowd.state import Crowd
from showctl.engine.setup import Player
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal, name_key


def entrant_called(show: Show, name: str) -> Entrant | None:
    """A table, or any guest. It has no score or rank."""
    crowd, hidden_name = _crowd(show), show.game.say("Guest {number}")
    if team := crowd.plan.team_called(name):
        return Entrant(0, team, crowd.plan.teams[team - 1].name, 0, 0)
    hidden = (number for number, guest in enumerate(crowd.guests, 1) if guest.hidden)
    by_name_on_air = {name_key(name_on_air(crowd.guest(number), number, hidden_name)): number for number in hidden}
    number = crowd.by_name.get(name_key(name)) or by_name_on_air.get(name_key(name))
    if not number or crowd.guest(number).removed:
        return None
    return Entrant(number, 0, name_on_air(crowd.guest(number), number, hidden_name), 0, 0)


def take_seats(show: Show, entrants: Iterable[Entrant]) -> dict[Entrant, tuple[Player, Seated]]:
    """Each as a person of the evening: the same one, if they have had a seat before."""
    crowd, roster = _crowd(show), show.evening.roster
    entrants, last_id = sorted(set(entrants), key=lambda each: (each.team, each.guest)), roster.last_id
    taken = set(map(name_key, roster.names.values()))
    busy, seats = {each.guest for each in entrants}, {}
    for each in entrants:
        known = next((seat.person for seat in crowd.seats.values() if seat.stands_for(each.guest, each.team)), None)
        if known is None:
            last_id += 1
            player = Player(last_id, unique_name(each.name, taken, last_id))
            taken.add(name_key(player.name))
        else:
            player = roster.player(known)
        seats[each] = player, Seated(player.person, each.guest or _holder(show, each, busy), each.team)
    return seats


def _holder(show: Show, table: Entrant, busy: set[int]) -> int:
    """A table's buzzer goes to its best guest. Of equals, it goes to the first who joined."""
    scores = standings_after(show, show.play.number).scores
    guests = enumerate(_crowd(show).guests, 1)
    free = [number for number, guest in guests if guest.team == table.team and not (guest.removed or number in busy)]
    if not free:
        raise Refusal(f"{table.name} has no guest to hold its buzzer.")
    return max(free, key=lambda number: int(scores[number]))


def _crowd(show: Show) -> Crowd:
    assert show.evening.crowd
    return show.evening.crowd
