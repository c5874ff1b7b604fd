"""Qt Multimedia needs system libraries that may be missing. The show then goes on without it."""

import os
from functools import cache
from importlib import import_module

from PySide6.QtCore import QLoggingCategory

SERVER_BUFFER_MS = 60
"""Qt asks PulseAudio for so little that stings and clips break up on a busy machine. More would make a buzz late."""


@cache
def multimedia_fault() -> str:
    """Sets Qt Multimedia up. Returns why it cannot be used, or nothing if it can."""
    os.environ.setdefault("PULSE_LATENCY_MSEC", str(SERVER_BUFFER_MS))
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    try:
        import_module("PySide6.QtMultimedia")
    except ImportError as error:
        remedy = "On Debian or Ubuntu, install libpulse0 libva2 libva-drm2 libva-x11-2."
        return f"There is no sound or video ({error}). {remedy}"
    return ""
