"""Loaded by each process of a test's show, so that the test can make it hang, fail or close from the inside."""

import os
import signal
import sys
import threading
import time
from pathlib import Path

from showctl.client.pulse import Pulse

FOLDER = Path(os.environ["SHOWCTL_TEST_FOLDER"])
_tick = Pulse.tick


def perform(*_):
    path = FOLDER / f"code-{os.getpid()}"
    code = path.read_text()
    path.unlink()
    exec(code, {"time": time, "threading": threading, "close_window": close_window, "write_title": write_title})


def window():
    from PySide6.QtGui import QGuiApplication

    return next(each for each in QGuiApplication.topLevelWindows() if each.isVisible())


def close_window():
    from PySide6.QtCore import QTimer

    QTimer.singleShot(0, window().close)


def write_title():
    (FOLDER / "title-draft").write_text(window().title())
    (FOLDER / "title-draft").replace(FOLDER / "title")


def first_tick(pulse):
    Pulse.tick = _tick
    (FOLDER / f"pulsing-{os.getpid()}").touch()
    _tick(pulse)


def perform_when_asked():
    while not (FOLDER / f"code-{os.getpid()}").exists():
        time.sleep(0.05)
    perform()


Pulse.tick = first_tick
if "consoles.launcher" in sys.orig_argv:
    # An idle launcher runs no Python, so it would never handle the signal.
    signal.signal(signal.SIGUSR2, signal.SIG_IGN)
    threading.Thread(target=perform_when_asked, daemon=True).start()
else:
    signal.signal(signal.SIGUSR2, perform)
