"""Decides what each kind of output shows for a view, and where. It knows panels, and no game."""

from collections.abc import Callable

from graphics.layout.layers import Layers, Shot
from graphics.layout.monitors import podium, stage_monitor
from graphics.layout.overlay import overlay
from graphics.layout.programme import programme
from showctl.protocol.outputs import OutputKind

LAYOUTS: dict[OutputKind, Callable[[Shot], Layers]] = {
    "programme": programme,
    "overlay": overlay,
    "chroma": overlay,
    "key-fill": overlay,
    "podium": podium,
    "stage": stage_monitor,
}
