"""Changes to a running order. Each gives new keys, or raises `Unusable` with the reason that it cannot be made."""

from dataclasses import replace
from itertools import count
from typing import Any

from showctl.content.editing.order.keys import Names, OrderKeys, Surroundings, Table, names_in
from showctl.content.editing.order.listing import Line, Listing, Position
from showctl.content.shows.show_file import MAX_SLIDES, MAX_SLIDES_IN_A_ROW
from showctl.engine.order import WINNERS
from showctl.engine.setup import READY_MADE
from showctl.engine.slides import INTRODUCTIONS
from showctl.errors import Unusable

BREAK_MINUTES = 15


def with_slide_keys(keys: OrderKeys, name: str, **changes: Any) -> OrderKeys:
    """An empty value removes its key."""
    slide = {key: value for key, value in (keys.slides.get(name, {}) | changes).items() if value not in ("", [], None)}
    return replace(keys, slides={**keys.slides, name: slide})


def with_new_slide(keys: OrderKeys, stem: str, own: Table) -> tuple[OrderKeys, str]:
    """Defines a slide, and gives its name. It is ready-made if `stem` is such a slide's name."""
    if len(keys.slides) >= MAX_SLIDES:
        raise Unusable(f"A show can have {MAX_SLIDES} slides. Remove one first.")
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if name not in keys.slides and name not in keys.placed)
    kind = {"kind": stem} if stem in READY_MADE and name != stem else {}
    return with_slide_keys(keys, name, **kind, **own), name


def placed(keys: OrderKeys, name: str, at: Position) -> tuple[OrderKeys, Position]:
    """Puts a slide in the order, and says where it came to stand."""
    around, follows = keys.around[at.game], at.game + 1 < len(keys.around)
    introduces = keys.template(name) in INTRODUCTIONS
    if introduces and at.side == "after" and follows and not keys.around[at.game + 1].break_minutes:
        keys, at = _divided(keys, at), Position(at.game + 1, "before", 0)
        around = keys.around[at.game]
    names = around.side(at.side)
    if len(names) >= MAX_SLIDES_IN_A_ROW:
        raise Unusable(f"At most {MAX_SLIDES_IN_A_ROW} slides can stand together. Pictures can take turns on one.")
    return _with_around(keys, at.game, **{at.side: (*names[: at.offset], name, *names[at.offset :])}), at


def taken_out(keys: OrderKeys, at: Position) -> OrderKeys:
    """Takes a slide out of one place. If it has no other, it is kept to be called up."""
    names = list(keys.around[at.game].side(at.side))
    name = names.pop(at.offset)
    keys = _with_around(keys, at.game, **{at.side: tuple(names)})
    return keys if name in keys.placed else with_slide_keys(keys, name)


def slide_moved(keys: OrderKeys, line: Line, to: Position) -> tuple[OrderKeys, Position]:
    if at := line.position:
        keys = replace(taken_out(keys, at), slides=keys.slides)
        if to[:2] == at[:2] and to.offset > at.offset:
            to = to._replace(offset=to.offset - 1)
    return placed(keys, line.item.name, to)


def removed(keys: OrderKeys, line: Line) -> OrderKeys:
    """Removes a break, or a slide from its place. The slide itself goes with its last place."""
    if line.item.kind == "break":
        return with_break_minutes(keys, line.item.game, None)
    keys = taken_out(keys, line.position) if line.position else keys
    if line.item.name in keys.placed:
        return keys
    return replace(keys, slides={name: slide for name, slide in keys.slides.items() if name != line.item.name})


def with_break_minutes(keys: OrderKeys, game: int, minutes: object) -> OrderKeys:
    return _with_around(keys, game, break_minutes=minutes)


def with_ending(keys: OrderKeys, ending: object) -> OrderKeys:
    return replace(keys, ending=ending)


def game_after_break(listing: Listing, at: Position | None) -> int | None:
    """The game that a break at this position would come before. None unless it is between two."""
    game = at.game + (at.side == "after") if at else 0
    return game if 0 < game < len(listing.plan.games) else None


def has_break(listing: Listing, game: int) -> bool:
    return any(line.item.kind == "break" and line.item.game == game for line in listing.in_order)


def with_break(listing: Listing, at: Position | None, moving: Line | None = None) -> tuple[OrderKeys, int]:
    """Adds a break or moves one, and gives the game that it comes before."""
    keys, game = listing.keys, game_after_break(listing, at)
    if at is None or game is None:
        raise Unusable("This break must stand between two games. For one elsewhere, add a new break there.")
    if has_break(listing, game) and not (moving and moving.item.game == game):
        raise Unusable("These two games already have a break between them.")
    minutes = keys.around[moving.item.game if moving else game].break_minutes
    keys = _divided(removed(keys, moving) if moving else keys, at)
    if not listing.plan.count_down_breaks:
        keys = replace(keys, count_down_breaks=True)
    is_length = isinstance(minutes, int | float) and minutes > 0
    return with_break_minutes(keys, game, minutes if is_length else BREAK_MINUTES), game


def game_moved(listing: Listing, game: int, to: int) -> OrderKeys:
    """A game takes its rules slide along. Other slides and the breaks stay where they are."""
    keys, plans = listing.keys, listing.plan.games
    indexes = [index for index in range(len(plans)) if index != game]
    indexes.insert(to, game)
    for place, index in enumerate(indexes):
        if later := [plans[number - 1] for number in plans[index].advance if number - 1 in indexes[place + 1 :]]:
            raise Unusable(f"“{plans[index].title}” takes the winners of “{later[0].title}”, so it must come later.")
    around = (
        stays.but(before=_with_rules(keys, stays.before, _rules_in(keys, keys.around[index].before)))
        for stays, index in zip(keys.around, indexes, strict=True)
    )
    return replace(keys, around=tuple(around), games=tuple(keys.games[index] for index in indexes))


def with_game_added(keys: OrderKeys, game: Table) -> OrderKeys:
    """The closing slides go after the new game."""
    last = keys.around[-1]
    # An evening shows its winners by itself.
    closing = last.after[1:] if len(keys.around) == 1 and last.after[:1] == (WINNERS,) else last.after
    around = (
        *keys.around[:-1],
        last.but(after=()),
        Surroundings(names_in(game, "before"), closing, game.get("break_minutes")),
    )
    return replace(keys, around=around, games=tuple(range(len(around))))


def with_game_removed(keys: OrderKeys, game: int) -> OrderKeys:
    """Its rules slide leaves the order, unless the next game has none. Its other slides stay."""
    around = list(keys.around)
    gone = around.pop(game)
    if game < len(around):
        own = _rules_in(keys, around[game].before)
        before = _with_rules(keys, gone.before, ()) if own else gone.before
        minutes = (around[game].break_minutes or gone.break_minutes) if game else None
        names = (*before, *gone.after)
        around[game] = around[game].but(before=_joined(names, around[game].before), break_minutes=minutes)
    else:
        names = tuple(name for name in gone.before if keys.template(name) not in INTRODUCTIONS)
        around[-1] = around[-1].but(after=_joined(around[-1].after + names, gone.after))
    return replace(keys, around=tuple(around), games=tuple(range(len(around))))


def with_settings_kept(listing: Listing, keys: OrderKeys) -> OrderKeys:
    """A show's first slide would change its ending and its breaks, and so would the loss of its last."""
    plan, had_slides = listing.plan, bool(listing.keys.slides or listing.keys.placed)
    if len(plan.games) == 1 or had_slides == bool(keys.slides or keys.placed):
        return keys
    counts = keys.count_down_breaks if keys.count_down_breaks is not None else plan.count_down_breaks or None
    return replace(keys, ending=keys.ending or plan.ending, count_down_breaks=counts)


def _with_around(keys: OrderKeys, game: int, **changes: Any) -> OrderKeys:
    around = (each.but(**changes) if index == game else each for index, each in enumerate(keys.around))
    return replace(keys, around=tuple(around))


def _divided(keys: OrderKeys, at: Position) -> OrderKeys:
    """Of the slides between two games, those above this position go with the first, and the rest with the second."""
    game = at.game + (at.side == "after")
    after, before = keys.around[game - 1].after, keys.around[game].before
    names, above = after + before, at.offset + (len(after) if at.side == "before" else 0)
    return _with_around(_with_around(keys, game - 1, after=names[:above]), game, before=names[above:])


def _rules_in(keys: OrderKeys, names: Names) -> Names:
    return tuple(name for name in names if keys.template(name) == "rules")


def _with_rules(keys: OrderKeys, names: Names, rules: Names) -> Names:
    """Puts other rules slides in the place of those among these names, or else last."""
    old = _rules_in(keys, names)
    others, at = [name for name in names if name not in old], names.index(old[0]) if old else len(names)
    return (*others[:at], *rules, *others[at:])


def _joined(first: Names, second: Names) -> Names:
    """A slide that stood on both sides of a game is not shown twice running."""
    return first + (second[1:] if first[-1:] == second[:1] else second)
