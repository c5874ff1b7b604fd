"""`showctl` with no command."""

import sys

from consoles.launcher.window import Launcher
from consoles.style import make_application
from showctl.client.lifeline import hold_lifeline


def main() -> int:
    hold_lifeline()
    application = make_application()
    launcher = Launcher()
    launcher.show()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
