"""Which of the theme's colours and pictures each person on screen has."""

from showctl.engine.show import Show
from showctl.protocol.commands import name_key


def appearances(show: Show) -> dict[int, int]:
    """For each id in a view, its index in the theme's `people`. Somebody who is renamed keeps theirs."""
    indexes = {name_key(each.name): index for index, each in enumerate(show.plan.theme.people)}
    if not indexes:
        return {}
    planned = {player.person: indexes.get(name_key(player.name)) for game in show.plan.games for player in game.players}
    by_person = {}
    for person, name in show.evening.roster.names.items():
        index = indexes.get(name_key(name)) if planned.get(person) is None else planned[person]
        if index is not None:
            by_person[person] = index
    if show.play.interval:
        return by_person
    seats = {player.id: player.person for player in show.game.players}
    ids = {person: person for person in by_person if person not in seats.values()} | seats
    return {shown: by_person[person] for shown, person in ids.items() if person in by_person}
