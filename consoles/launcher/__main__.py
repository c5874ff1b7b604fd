"""`showctl` with no command. The Start menu runs this module, and so does a double click, which names a file."""

import sys
from pathlib import Path

from consoles.launcher.window import Launcher
from consoles.style import make_application
from graphics.qt_messages import log_qt_messages
from showctl.client.lifeline import hold_lifeline
from showctl.diagnostics.logs import start_diagnostics


def main() -> int:
    start_diagnostics("launcher")
    log_qt_messages()
    hold_lifeline()
    application = make_application()
    launcher = Launcher()
    launcher.show()
    if sys.argv[1:]:
        launcher.tasks.attempt(lambda: launcher.open(Path(sys.argv[1]).absolute()))
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
