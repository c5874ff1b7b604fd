"""The lines that the editor lists: the engine's running order, and then the slides that are only called up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Self

from msgspec import structs

from showctl.content.editing.order.keys import OrderKeys, Side
from showctl.content.shows.toml_file import TomlFile
from showctl.content.shows.unfinished import unfinished_show
from showctl.engine.order import Item, running_order
from showctl.engine.setup import ShowPlan
from showctl.engine.slides import item_label
from showctl.errors import Unusable


class Position(NamedTuple):
    """Where a slide stands, or can be put."""

    game: int
    """From 0."""
    side: Side
    offset: int


@dataclass(frozen=True)
class Line:
    item: Item
    label: str
    place: int | None
    """In the running order. None for a slide that is only called up."""
    position: Position | None = None
    """None unless it is a slide that the show has placed."""

    @property
    def is_automatic(self) -> bool:
        """Standings and the finale, which follow their game."""
        return self.item.kind in ("slide", "standings") and self.place is not None and self.position is None


@dataclass(frozen=True)
class Listing:
    keys: OrderKeys
    plan: ShowPlan
    """With no questions and no theme."""

    @classmethod
    def read(cls, show: Path) -> Self:
        """Raises `Unusable`."""
        keys, plan = OrderKeys.of(TomlFile(show).data), unfinished_show(show)
        if len(plan.games) != len(keys.around):
            raise Unusable(f"The games in {show} cannot be read.")
        # A name that is no slide's is listed too, so that it can be removed.
        pairs = zip(plan.games, keys.around, strict=True)
        games = tuple(structs.replace(game, before=around.before, after=around.after) for game, around in pairs)
        return cls(keys, structs.replace(plan, games=games))

    @cached_property
    def lines(self) -> list[Line]:
        return [*self.in_order, *self._called_up()]

    @cached_property
    def in_order(self) -> list[Line]:
        items = running_order(self.plan)
        positions = dict(self._positions(items))
        return [
            Line(item, item_label(self.plan, item), place, positions.get(place)) for place, item in enumerate(items)
        ]

    def _positions(self, items: tuple[Item, ...]) -> Iterator[tuple[int, Position]]:
        """A game's first slides are those before it, and its last ones those after it."""
        slides = (place for place, item in enumerate(items) if item.kind == "slide")
        for number, each in groupby(slides, lambda place: items[place].game):
            places, around = list(each), self.keys.around[number - 1]
            for offset in range(len(around.before)):
                yield places[offset], Position(number - 1, "before", offset)
            for offset in range(len(around.after)):
                yield places[offset - len(around.after)], Position(number - 1, "after", offset)

    def _called_up(self) -> Iterator[Line]:
        used = {line.item.name for line in self.in_order}
        items = (Item("slide", 1, name) for name in self.keys.slides if name not in used)
        return (Line(item, item_label(self.plan, item), None) for item in items)

    def position_under(self, count: int) -> Position | None:
        """The first position under this many lines. None if that is among the slides that are only called up."""
        if count > len(self.in_order):
            return None
        if count == 0:
            return Position(0, "before", 0)
        above = self.in_order[count - 1]
        if above.position:
            return above.position._replace(offset=above.position.offset + 1)
        if above.item.kind == "break":
            return Position(above.item.game, "before", 0)
        return Position(above.item.game - 1, "after", 0)
