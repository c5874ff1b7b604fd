"""A brand colour: typed as a brand guide gives it, or picked."""

import re
from collections.abc import Callable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLayout

from consoles import style
from consoles.launcher.options import parsed_entry
from consoles.launcher.widgets import field, push_button


def read_colour(text: str) -> str:
    """Takes `#0B5D4B`, `0b5d4b`, `11, 93, 75` or `teal`. Raises `ValueError`."""
    numbers = re.fullmatch(r"(?:rgb)?\(?\s*(\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3})\s*\)?", text, re.IGNORECASE)
    if numbers:
        colour = QColor(*map(int, numbers.groups())) if max(map(int, numbers.groups())) < 256 else QColor()
    else:
        colour = QColor(f"#{text}" if re.fullmatch(r"[0-9A-Fa-f]{6}", text) else text)
    if not colour.isValid():
        raise ValueError(f"'{text}' is not a colour. Type one such as #0B5D4B, or click the square.")
    return colour.name().upper()


def colour_field(
    title: str, key: str, value: str, usual: str, changed: Callable[[str | None], object], hint: str = "The theme’s own"
) -> QLayout:
    """`usual` is the colour that shows while the field is empty."""

    def take(text: str) -> str:
        colour = text and read_colour(text)
        paint(colour or usual)
        changed(colour or None)
        return colour

    def paint(colour: str) -> None:
        swatch.setStyleSheet(f"background: {QColor(colour).name()}; border: 1px solid {style.DIM};")

    def pick() -> None:
        if (colour := QColorDialog.getColor(QColor(entry.text() or usual), swatch, title)).isValid():
            entry.setText(take(colour.name()))

    entry, message = parsed_entry(value, take, key, hint)
    swatch = push_button("", pick)
    swatch.setAccessibleName(f"Pick the {title.lower()}")
    swatch.setFixedSize(48, 34)
    paint(value or usual)
    return field(title, entry, swatch, key=message)
