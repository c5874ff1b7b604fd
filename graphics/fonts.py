"""Fonts come from packages, so that every machine draws the same."""

from collections.abc import Iterable
from importlib.resources import files

from PySide6.QtGui import QFontDatabase


def load_fonts(packages: Iterable[str]) -> None:
    """Loads font packages by names such as `barlow_condensed`. The application must exist."""
    for package in packages:
        for font in files(f"fontpkg_{package}").joinpath("files").iterdir():
            QFontDatabase.addApplicationFont(str(font))
