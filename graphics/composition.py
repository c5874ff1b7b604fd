"""A view, laid out for one display."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import msgspec

from graphics.layout.layers import Layer, Layers, Slot
from showctl.protocol.views import View


@dataclass(frozen=True)
class Composition:
    view: View
    style_version: int
    """Names the look and the scale in which it is painted."""
    layers: Layers

    def changes_from(self, before: "Composition | None") -> dict[Slot, msgspec.Raw]:
        """The JSON of each layer that differs."""
        shown = before._encoded if before and before.style_version == self.style_version else {}
        return {slot: msgspec.Raw(layer) for slot, layer in self._encoded.items() if shown.get(slot) != layer}

    def new_scenes(self, before: "Composition | None") -> list[Layer]:
        """The layers that need a scene of their own, and not only a new model for one that is up."""
        shown = before.layers if before and before.style_version == self.style_version else {}
        return [new for slot, layer in self.layers.items() for new in _new_scenes(layer, shown.get(slot))]

    def updated_scenes(self, before: "Composition | None") -> list[Layer]:
        """The layers whose scene is up, and has a new model."""
        new = self.new_scenes(before)
        return [layer for slot in self.changes_from(before) if (layer := self.layers.get(slot)) and layer not in new]

    @cached_property
    def _encoded(self) -> dict[Slot, bytes]:
        return {slot: msgspec.json.encode(self.layers.get(slot)) for slot in get_args(Slot)}


def _new_scenes(layer: object, shown: object) -> Iterator[Layer]:
    if not isinstance(layer, Layer):
        return
    if not isinstance(shown, Layer) or (layer.scene, layer.box, layer.key) != (shown.scene, shown.box, shown.key):
        yield layer
        return
    # A scene may have a slot of its own, as a card has for its question.
    for name, value in layer.model.items():
        yield from _new_scenes(value, shown.model.get(name))
