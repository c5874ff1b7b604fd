"""Gives every window of ours one icon, and one place on the taskbar."""

import ctypes
import sys
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QIcon

APPLICATION_ID = "showctl.showctl"
"""The Start menu's entry has it too. Without one, Windows groups our windows under Python's icon."""
ICON = Path(__file__).parents[1] / "consoles" / "web" / "pages" / "icon.svg"


def identify_windows() -> None:
    """Call it once there is an application, and before any window opens."""
    if sys.platform == "win32":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APPLICATION_ID)
    QGuiApplication.setWindowIcon(QIcon(str(ICON)))
