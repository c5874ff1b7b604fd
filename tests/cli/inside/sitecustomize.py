"""Loaded by each process of a test's show, so that the test can make it hang, fail or close from the inside."""

import _thread
import os
import signal
import sys
import threading
import time
from functools import partial
from pathlib import Path

from showctl.client.pulse import Pulse

FOLDER = Path(os.environ["SHOWCTL_TEST_FOLDER"])
CODE = FOLDER / f"code-{os.getpid()}"
_taken = threading.Semaphore(0)
_tick = Pulse.tick


def perform(*_):
    code = CODE.read_text()
    CODE.unlink()
    _taken.release()
    exec(code, {"time": time, "threading": threading, "close_window": close_window, "write_title": write_title})


def window():
    from PySide6.QtGui import QGuiApplication

    return next(each for each in QGuiApplication.topLevelWindows() if each.isVisible())


def close_window():
    from PySide6.QtCore import QTimer

    QTimer.singleShot(0, window().close)


def write_title():
    (FOLDER / "title-draft").write_text(window().title(), encoding="utf-8")
    (FOLDER / "title-draft").replace(FOLDER / "title")


def first_tick(pulse):
    Pulse.tick = _tick
    (FOLDER / f"pulsing-{os.getpid()}").touch()
    _tick(pulse)


def when_asked(act):
    while True:
        if CODE.exists():
            act()
            _taken.acquire()
        time.sleep(0.05)


Pulse.tick = first_tick
# The signal is only simulated, to run code on the main thread. Every system has this one, and no part handles it.
signal.signal(signal.SIGABRT, perform)
on_main_thread = partial(_thread.interrupt_main, signal.SIGABRT)
# An idle launcher runs no Python on its main thread.
act = perform if "consoles.launcher" in sys.orig_argv else on_main_thread
threading.Thread(target=when_asked, args=[act], daemon=True).start()
