"""What phones and the crew are told of the seats that guests and tables have won."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from showctl.content.wording import listed
from showctl.engine.crowd.seating import holder_name, seats_held
from showctl.engine.crowd.state import Crowd
from showctl.engine.show import Show
from showctl.protocol.crowd_wire import Seat

ON_STAGE = "If the game has buzzers, give them one, or their link as a player."


@dataclass(frozen=True)
class Seats:
    by_guest: dict[int, Seat] = field(default_factory=dict)
    by_team: dict[int, Seat] = field(default_factory=dict)
    """Without links, for the guests who do not hold their table's buzzer."""

    def of_guest(self, crowd: Crowd, guest: int) -> Seat | None:
        return self.by_guest.get(guest) or self.by_team.get(crowd.guest(guest).team)

    def changed_guests(self, crowd: Crowd, before: "Seats") -> list[int]:
        guests = range(1, len(crowd.guests) + 1) if self != before else ()
        return [guest for guest in guests if self.of_guest(crowd, guest) != before.of_guest(crowd, guest)]


def seats_of(show: Show, link: Callable[[int], str]) -> Seats:
    """`link` gives a person's link as a player."""
    seats = Seats()
    for each in seats_held(show):
        name, holder = show.evening.roster.names[each.person], holder_name(show, each)
        seats.by_guest[each.guest] = Seat(link(each.person), name, holder)
        if each.team:
            seats.by_team[each.team] = Seat("", name, holder)
    return seats


def seats_notice(show: Show, relay_guests: Container[int], people_with_phones: Container[int | None]) -> str:
    """Names the guests who have been called up, and whose phone cannot play on the stage."""
    seats = [each for each in seats_held(show) if each.guest in relay_guests and each.person not in people_with_phones]
    if not (seats and show.play.lineup):
        return ""
    names = listed(holder_name(show, each) for each in seats)
    return f"{names} joined by the relay, whose page cannot buzz. {ON_STAGE}"
