"""The process that `showctl render` starts. Its one argument is a `RenderOrder` as JSON."""

import logging
import os
import signal
import sys

import msgspec
from PySide6.QtGui import QGuiApplication

from graphics.qt_messages import log_qt_messages
from graphics.render.job import render
from showctl.client.lifeline import hold_lifeline
from showctl.diagnostics.logs import start_diagnostics
from showctl.errors import Unusable
from showctl.protocol.outputs import RenderOrder


def main() -> int:
    start_diagnostics("renderer")
    log_qt_messages()
    # As an interrupt, so that the unfinished file is removed.
    hold_lifeline(lambda: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Elsewhere there is always a desktop, and only its own plug-in finds the system's fonts.
    if sys.platform not in ("win32", "darwin"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication(["showctl"])
    try:
        print(render(msgspec.json.decode(sys.argv[1], type=RenderOrder)))
    except Unusable as error:
        logging.getLogger("renderer").error(str(error))
        return 2
    except KeyboardInterrupt:
        print("Stopped. Nothing was written.", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
