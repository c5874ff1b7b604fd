"""Keeps a console and a picture in place. It answers a line of `console` or `picture` with where that is."""

import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtQuick import QQuickWindow
from PySide6.QtWidgets import QWidget

from consoles.shell import placement as console_placement
from consoles.shell.cover import PrivacyCover
from consoles.style import make_application
from graphics.placement import Placement

application, window, picture = make_application(), QWidget(), QQuickWindow(title="picture")
# A console that came forward later would take back the keys, and hide that it had lost them.
console_placement.OTHERS_OPEN_MS = 0
console_placement.WindowPlacement(window, sys.argv[1])
placement = Placement(picture, 0, dedicated=False)
cover = PrivacyCover(1)


def console_place():
    place = application.screenAt(window.geometry().center())
    where = "out of sight" if window.isMinimized() or not place else place.name()
    return f"{where}, {len(application.screens())} screens, {'covered' if cover.active else 'open'}"


def picture_place():
    placement.move_to(sys.argv[2])
    keys = "console" if window.isActiveWindow() else "picture" if picture.isActive() else "desktop"
    return f"{placement.description}, keys go to the {keys} {placement.fault}"


def report():
    if not (asked := sys.stdin.readline().strip()):
        application.quit()
    print(picture_place() if asked == "picture" else console_place(), flush=True)


notifier = QSocketNotifier(0, QSocketNotifier.Type.Read)
notifier.activated.connect(report)
application.exec()
