"""The installed formats and desk presets, as the launcher needs to know them."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from showctl.devices.osc.presets import Preset, load_preset, preset_names
from showctl.engine.registry import find_format, format_names


@dataclass(frozen=True)
class FormatInfo:
    title: str
    presets: Mapping[str, Struct]


def formats() -> dict[str, FormatInfo]:
    found = {}
    for name in sorted(format_names(), key=lambda name: name != "jeopardy"):
        try:
            rules = find_format(name)
        except Exception:  # Somebody's broken plug-in must not keep the others from being offered.
            continue
        found[name] = FormatInfo(rules.title, rules.presets)
    return found


def desk_presets() -> dict[str, Preset]:
    return {name: load_preset(name) for name in preset_names()}
