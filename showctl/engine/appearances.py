"""Which of the theme's colours and pictures each person on screen has."""

from showctl.engine.show import Show
from showctl.protocol.commands import name_key


def appearances_by_person(show: Show) -> dict[int, int]:
    """For each person who has one, their index in the theme's `people`.

    Somebody who is renamed keeps theirs, and a newcomer who takes the old name does not get it too.
    """
    free = {name_key(each.name): index for index, each in enumerate(show.plan.theme.people)}
    roster, found = show.evening.roster, dict[int, int]()
    for person, name in (*roster.first_names.items(), *roster.names.items()) if free else ():
        if person not in found and name_key(name) in free:
            found[person] = free.pop(name_key(name))
    return found


def appearances(show: Show) -> dict[int, int]:
    """The same for each id in a view, where a successor has the id of the player whose place they took."""
    by_person = appearances_by_person(show)
    if show.play.interval:
        return by_person
    seats = {player.id: player.person for player in show.game.players}
    seated = set(seats.values())
    # Somebody who has handed on their place finds their own under the negative of their id.
    others = {-person if person in seats else person: person for person in by_person if person not in seated}
    return {shown: by_person[person] for shown, person in (others | seats).items() if person in by_person}
