"""Finds formats through the `showctl.formats` entry-point group."""

from functools import cache
from importlib.metadata import entry_points

from showctl.engine.format import AnyFormat

GROUP = "showctl.formats"


@cache
def format_names() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group=GROUP).names))


@cache
def find_format(name: str) -> AnyFormat:
    """Raises `KeyError` if it is not installed."""
    found: AnyFormat = entry_points(group=GROUP)[name].load()()
    return found
