"""Words and pictures as data, for the scenes that draw whatever they are given."""

from collections.abc import Sequence
from typing import Any

from graphics.layout.layers import Box, Layer
from showctl.protocol.slides import Slide

Words = dict[str, Any]


def words(text: str, box: Box, size: int, **style: object) -> list[Words]:
    """Nothing for an empty text. `style` has properties of Words.qml, or the show time `until` which it stays."""
    usual = {"face": "title", "colour": "text", "align": 0.5, "emphasis": "", "whole": False, "until": None}
    return [usual | style | {"text": text, "box": box, "size": size}] if text else []


def in_turn(slide: Slide, area: Box, layers: Sequence[Layer]) -> Layer | None:
    """One layer after another, for the slide's `seconds` each, in a loop. Their boxes are within the area."""
    model = {"turns": layers, "since": slide.since, "seconds": slide.seconds}
    return Layer("Turns", area, model, slide.name) if layers else None
