"""Keeps Python's garbage collector on Qt's main thread.

Left alone, it runs on whichever thread allocates next, such as a connection's. A scene or a timer that is freed there,
while the main thread still uses it, crashes the process.
"""

import gc

from PySide6.QtCore import QCoreApplication, QTimer

CHECK_MS = 500


def collect_on_main_thread() -> None:
    """Replaces automatic collection with a timer. Call it once, when the application has been made."""
    gc.disable()
    # Modules last as long as the process, and searching them would hold up a frame.
    gc.freeze()
    timer = QTimer(QCoreApplication.instance(), interval=CHECK_MS)
    timer.timeout.connect(collect_what_is_due)
    timer.start()


def collect_what_is_due() -> None:
    """Collects the oldest generation that is over Python's threshold, and those younger."""
    due = [generation for generation in range(3) if gc.get_count()[generation] > gc.get_threshold()[generation]]
    if due:
        gc.collect(due[-1])
