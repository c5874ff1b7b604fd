"""The installed formats and desk presets, as the launcher needs to know them."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from math import inf

from msgspec import Struct

from showctl.devices.osc.presets import Preset, cue_facts, load_preset, preset_names
from showctl.engine.cues import cue_label, format_cues
from showctl.engine.outline import BoardShape
from showctl.engine.registry import find_format, format_names
from showctl.engine.wording import SHOWN_AS


@dataclass(frozen=True)
class FormatInfo:
    title: str
    presets: Mapping[str, Struct]
    style: str = "studio"
    for_crowd: bool = False
    """A whole crowd can play it, with no seated players."""


@dataclass(frozen=True)
class CueInfo:
    name: str
    label: str
    when: str
    sting: bool


def formats() -> dict[str, FormatInfo]:
    found = {}
    for name in sorted(format_names(), key=lambda name: name != "jeopardy"):
        try:
            rules = find_format(name)
        except Exception:  # Somebody's broken plug-in must not keep the others from being offered.
            continue
        found[name] = FormatInfo(rules.title, rules.presets, rules.style, rules.for_crowd is not None)
    return found


def max_rounds(format_name: str, options: Struct | None) -> int:
    """0 for a format that has no boards."""
    outline = None if options is None else find_format(format_name).outline(options, 1)
    return outline.max_boards if outline and outline.boards else 0


def with_rounds(format_name: str, options: Struct, count: int | None) -> Mapping[str, object]:
    """The options that give a game this many boards, or as many as it has. A new one is worth a first one more."""
    rules = find_format(format_name)
    if not (boards := list(rules.outline(options, 1).boards)):
        return {}
    while count and len(boards) < count:
        number = len(boards) + 1
        values = tuple(value * number for value in boards[0].values)
        boards.append(BoardShape(f"Round {number}", boards[-1].columns, values, 1, covered=boards[-1].covered))
    return rules.reshape(options, boards[:count])


def phrases(format_names: Iterable[str]) -> dict[str, str]:
    """The on-air phrases of these formats, or of the `crowd`, by their keys, each as shown until it is reworded."""
    groups = tomllib.loads((files("showctl.config") / "phrases.toml").read_text("utf-8"))
    return {key: SHOWN_AS.get(key, key) for name in (*format_names, "any", "results") for key in groups.get(name, ())}


def cues(format_names: Iterable[str]) -> list[CueInfo]:
    """Those that games of these formats can raise, in the order of a desk's numbers."""
    found = format_cues([find_format(name) for name in format_names])
    names = sorted(found, key=lambda name: cue_facts(name).number or inf)
    return [CueInfo(name, cue_label(name), cue_facts(name).when, found[name]) for name in names]


def desk_presets() -> dict[str, Preset]:
    return {name: load_preset(name) for name in preset_names()}
