"""The installed formats, as the launcher needs to know them."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from showctl.engine.format import Format
from showctl.engine.registry import find_format, format_names


@dataclass(frozen=True)
class FormatInfo:
    title: str
    presets: Mapping[str, Struct]
    buzzers: bool


def formats() -> dict[str, FormatInfo]:
    found = {}
    for name in sorted(format_names(), key=lambda name: name != "jeopardy"):
        try:
            rules = find_format(name)
        except Exception:  # Somebody's broken plug-in must not keep the others from being offered.
            continue
        found[name] = FormatInfo(rules.title, rules.presets, type(rules).buzzers is not Format.buzzers)
    return found
