"""Gives everybody who has not chosen a colour one that their rivals do not have."""

from collections.abc import Iterable, Sequence
from math import dist

from msgspec import structs

from showctl.protocol.commands import name_key
from showctl.protocol.theme import PEOPLE_COLOURS, Appearance

SPARES = 12
"""Colours without a name, for those who join during the show."""
MIN_DISTANCE = 60
"""Between two colours that can be told apart, with red, green and blue each from 0 to 255."""


def with_colours(chosen: Sequence[Appearance], games: Sequence[Sequence[str]]) -> tuple[Appearance, ...]:
    """`games` has the names in each game. Those with a choice come first, then the others, and then the spares."""
    people = {name_key(each.name): each for each in chosen}
    keys = [[name_key(name) for name in names] for names in games]
    for name in (name for names in games for name in names):
        people.setdefault(name_key(name), Appearance(name))
    for key in dict.fromkeys([*(key for game in keys for key in game), *people]):
        if not people[key].colour:
            rivals = [people[other] for game in keys if key in game for other in game]
            people[key] = structs.replace(people[key], colour=_least_used(rivals, people.values()))
    everyone = list(people.values())
    for _ in range(SPARES):
        everyone.append(Appearance(colour=_least_used((), everyone)))
    return tuple(everyone)


def _least_used(rivals: Iterable[Appearance], everyone: Iterable[Appearance]) -> str:
    groups = [[_parts(each.colour) for each in group if each.colour] for group in (rivals, everyone)]

    def uses(colour: str) -> list[int]:
        parts = _parts(colour)
        return [sum(dist(parts, other) < MIN_DISTANCE for other in group) for group in groups]

    return min(PEOPLE_COLOURS.values(), key=uses)


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
