"""What each button's lamp should show."""

from collections.abc import Iterable, Sequence
from typing import Literal

from showctl.protocol.views import Lamp

Light = Literal["armed", "won", "tied", "locked-out"]
Lights = dict[str, Light]
"""By button. The rest are dark."""

BLINKS: dict[Light, tuple[float, float]] = {
    "armed": (1.0, 1.0),
    "won": (0.25, 0.125),
    "tied": (1.0, 0.5),
    "locked-out": (0.5, 0.06),
}
"""For a lamp of one colour: the period, and how much of it is lit, in seconds."""
LIGHT_OF_STATE: dict[str, Light] = {"armed": "armed", "won": "won", "tied": "tied", "barred": "locked-out"}


def lights_for(buttons: Sequence[str], lamps: Iterable[Lamp], show_time: float) -> Lights:
    """Gives the light of each button. `buttons` are one device's, in seat order."""
    lights: Lights = {}
    for lamp in lamps:
        locked = lamp.locked_until is not None and show_time < lamp.locked_until and lamp.state in ("armed", "closed")
        light = "locked-out" if locked else LIGHT_OF_STATE.get(lamp.state)
        if light and lamp.seat <= len(buttons) and (button := buttons[lamp.seat - 1]):
            lights[button] = light
    return lights


def is_lit(light: Light, seconds: float) -> bool:
    """Says whether a blinking lamp is on.

    `seconds` run from when the lights last changed, so that every pattern starts lit.
    """
    period, lit = BLINKS[light]
    return seconds % period < lit
