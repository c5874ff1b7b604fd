"""What a show file says about its running order. It never changes, so undo keeps the old ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from msgspec import Struct, structs

from showctl.engine.setup import READY_MADE

Table = dict[str, Any]
Side = Literal["before", "after"]
Names = tuple[str, ...]


class Surroundings(Struct, frozen=True):
    """What stands around one game."""

    before: Names = ()
    after: Names = ()
    break_minutes: object = None

    def side(self, side: Side) -> Names:
        return self.before if side == "before" else self.after

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


@dataclass(frozen=True)
class OrderKeys:
    """Values are as the file has them, right or wrong. Slides' names are in lowercase."""

    around: tuple[Surroundings, ...]
    """For each game. The first and the last have the slides that open and close the whole show too."""
    slides: Mapping[str, Table]
    games: tuple[int, ...]
    """For each game, its index when this was read."""
    ending: object = None
    count_down_breaks: object = None

    @classmethod
    def of(cls, show: Table) -> Self:
        tables = game_tables(show)
        around = [
            Surroundings(names_in(game, "before"), names_in(game, "after"), game.get("break_minutes"))
            for game in tables or [{}]
        ]
        around[0] = around[0].but(before=names_in(show, "before") + around[0].before)
        around[-1] = around[-1].but(after=around[-1].after + names_in(show, "after"))
        slides = show["slides"] if isinstance(show.get("slides"), dict) else {}
        return cls(
            tuple(around),
            {name.casefold(): dict(keys) for name, keys in slides.items() if isinstance(keys, dict)},
            tuple(range(len(around))),
            show.get("ending"),
            show.get("count_down_breaks"),
        )

    @property
    def placed(self) -> list[str]:
        """The name of the slide at each place."""
        return [name for each in self.around for name in (*each.before, *each.after)]

    def files(self, name: str, key: str) -> list[str]:
        """A slide's `media` or `music`."""
        written = self.slides.get(name, {}).get(key)
        files = written if isinstance(written, list) else [written]
        return [file for file in files if file and isinstance(file, str)]

    def template(self, name: str) -> str:
        return READY_MADE.get(str(self.slides.get(name, {}).get("kind") or name), "")


def game_tables(show: Table) -> list[Table]:
    games = show.get("game")
    return [game for game in games if isinstance(game, dict)] if isinstance(games, list) else []


def names_in(table: Table, side: Side) -> Names:
    names = table.get(side)
    return tuple(str(name).casefold() for name in names) if isinstance(names, list) else ()
