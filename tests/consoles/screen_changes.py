"""Keeps one window in place, and prints where it is each time that it is sent a line."""

import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QWidget

from consoles.shell.cover import PrivacyCover
from consoles.shell.placement import WindowPlacement
from consoles.style import make_application

application, window = make_application(), QWidget()
WindowPlacement(window, "host")
cover = PrivacyCover(1)


def report():
    if not sys.stdin.readline():
        application.quit()
    place = application.screenAt(window.geometry().center())
    where = "out of sight" if window.isMinimized() or not place else place.name()
    print(f"{where}, {len(application.screens())} screens, {'covered' if cover.active else 'open'}", flush=True)


notifier = QSocketNotifier(0, QSocketNotifier.Type.Read)
notifier.activated.connect(report)
application.exec()
