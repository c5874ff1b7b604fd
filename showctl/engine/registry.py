"""Finds formats through the `showctl.formats` entry-point group."""

from functools import cache
from importlib.metadata import entry_points

from showctl.engine.format import AnyFormat
from showctl.engine.setup import GamePlan

GROUP = "showctl.formats"


@cache
def format_names() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group=GROUP).names))


@cache
def find_format(name: str) -> AnyFormat:
    """Raises `KeyError` if it is not installed."""
    found: AnyFormat = entry_points(group=GROUP)[name].load()()
    return found


def rules_of(plan: GamePlan) -> AnyFormat:
    """Those by which this game is played."""
    rules = find_format(plan.format)
    return (rules.for_crowd if plan.by_crowd else None) or rules
