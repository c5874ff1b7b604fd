"""The running order: every game, slide and break of an evening, as GO comes to them."""

from typing import Literal

from msgspec import Struct

from showctl.engine.setup import ShowPlan
from showctl.protocol.cues import Cue

WINNERS = "winners"
"""The finale's slide."""


class Item(Struct, frozen=True):
    kind: Literal["game", "slide", "standings", "break"]
    game: int
    """The game that is open meanwhile. A break has the one before it, whose result can still be corrected."""
    name: str = ""
    """A slide's."""

    @property
    def cue(self) -> Cue:
        return slide_cue(self.name) if self.kind == "slide" else Cue("titles" if self.kind == "game" else self.kind)


def slide_cue(name: str) -> Cue:
    return Cue(f"slide-{name}")


def running_order(plan: ShowPlan) -> tuple[Item, ...]:
    items, count = list[Item](), len(plan.games)
    for number, game in enumerate(plan.games, 1):
        if number > 1 and game.break_minutes and plan.count_down_breaks:
            items.append(Item("break", number - 1))
        items += (Item("slide", number, name) for name in game.before)
        items.append(Item("game", number))
        if number == count > 1 and plan.ending != "standings":
            items.append(Item("slide", number, WINNERS))
        if count > 1 and (number < count or plan.overall_standings):
            items.append(Item("standings", number))
        items += (Item("slide", number, name) for name in game.after)
    return tuple(items)
