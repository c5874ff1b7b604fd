"""Qt Multimedia needs system libraries that may be missing. The show then goes on without it."""

from functools import cache
from importlib import import_module

from PySide6.QtCore import QLoggingCategory


@cache
def multimedia_fault() -> str:
    """Why Qt Multimedia cannot be used, or nothing if it can."""
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    try:
        import_module("PySide6.QtMultimedia")
    except ImportError as error:
        remedy = "On Debian or Ubuntu, install libpulse0 libva2 libva-drm2 libva-x11-2."
        return f"There is no sound or video ({error}). {remedy}"
    return ""
