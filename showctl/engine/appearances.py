"""Which of the theme's colours and pictures each person on screen has."""

from showctl.engine.show import Show
from showctl.protocol.commands import name_key


def appearances_by_person(show: Show) -> dict[int, int]:
    """For each person who has one, their index in the theme's `people`.

    Somebody who is renamed keeps theirs, and a newcomer who takes the old name does not get it too.
    """
    people, roster = show.plan.theme.people, show.evening.roster
    free = {name_key(each.name): index for index, each in enumerate(people) if each.name}
    spares = (index for index, each in enumerate(people) if not each.name)
    found, newcomers = dict[int, int](), []
    for person, name in roster.first_names.items() if people else ():
        if name_key(name) in free:
            found[person] = free.pop(name_key(name))
        else:
            newcomers.append(person)
    # A newcomer whose name was mistyped gets their own once it is corrected.
    for person in newcomers:
        if (index := free.pop(name_key(roster.names[person]), next(spares, None))) is not None:
            found[person] = index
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
