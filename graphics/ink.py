"""Finger writing, for the displays and the consoles."""

import re
from functools import lru_cache

from PySide6.QtGui import QPainterPath

STEP = re.compile(r"([ML])(\d+) (\d+)")


@lru_cache(maxsize=32)
def ink_path(ink: str) -> QPainterPath:
    """Turns finger writing into a painter's path. The result is cached, so do not change it."""
    path = QPainterPath()
    for order, x, y in STEP.findall(ink):
        if order == "M":
            path.moveTo(int(x), int(y))
        # A lone point is the dot of an i.
        path.lineTo(int(x) + (order == "M"), int(y))
    return path
