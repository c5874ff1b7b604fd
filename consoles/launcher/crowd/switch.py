"""Turns a show's crowd on and off, with the slides that go with it."""

from dataclasses import replace

from consoles.launcher.draft import ShowDraft, Table, spaced
from showctl.offline import OrderKeys, Position, order_changes

JOIN = "join"
CROWD_SLIDES = (JOIN, "leaderboard", "podium")


def turn_on(draft: ShowDraft, keys: Table) -> None:
    """Puts the slide that says how to join after the welcome, or else first."""
    draft.set("crowd", spaced(keys))
    order = OrderKeys.of(draft.keys)
    if JOIN not in map(order.template, order.placed):
        opening = [order.template(name) for name in order.around[0].before]
        place = Position(0, "before", opening.index("welcome") + 1 if "welcome" in opening else 0)
        _change_order(draft, order, order_changes.placed(order, JOIN, place)[0])


def turn_off(draft: ShowDraft) -> None:
    """Takes its slides out of the order. One with words of its own stays in the file."""
    draft.set("crowd", None)
    order = OrderKeys.of(draft.keys)

    def kept(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if order.template(name) not in CROWD_SLIDES)

    around = tuple(each.but(before=kept(each.before), after=kept(each.after)) for each in order.around)
    _change_order(draft, order, replace(order, around=around))


def _change_order(draft: ShowDraft, old: OrderKeys, new: OrderKeys) -> None:
    """A show's first slide would otherwise change its ending and its breaks."""
    if len(old.games) > 1 and not (old.slides or old.placed) and new.placed:
        new = replace(new, ending=old.ending or "standings", count_down_breaks=old.count_down_breaks or False)
    if new != old:
        draft.change_order(old, new)
        draft.forget_order()
