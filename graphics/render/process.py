"""What each process that draws without a display does first and last."""

import logging
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from PySide6.QtGui import QGuiApplication

from graphics.qt_messages import log_qt_messages
from showctl.client.jobs import run_job
from showctl.diagnostics.logs import start_diagnostics
from showctl.errors import Unusable


def run_without_display(work: Callable[[], object]) -> NoReturn:
    def draw() -> None:
        start_diagnostics("renderer")
        # The launcher shows what is printed as a notice about the result.
        log_qt_messages(prints_warnings=False)
        # Elsewhere there is always a desktop, and only its own plug-in finds the system's fonts.
        if sys.platform not in ("win32", "darwin"):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        _application = QGuiApplication(["showctl"])
        try:
            work()
        except Unusable as error:
            logging.getLogger("renderer").error(str(error))
            sys.exit(2)
        except KeyboardInterrupt:
            print("Stopped. Nothing was written.", file=sys.stderr)
            raise

    run_job(draw)
