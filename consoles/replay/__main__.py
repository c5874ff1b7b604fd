"""Started by `showctl replay --live`."""

import sys

from consoles.replay.window import ReplayWindow
from consoles.style import make_application
from graphics.source import LiveShowSource
from showctl.client.lifeline import hold_lifeline
from showctl.client.part import part_parser


def main() -> int:
    hold_lifeline()
    arguments = part_parser().parse_args()
    application = make_application()
    window = ReplayWindow(lambda role: LiveShowSource(role, arguments.port, arguments.host, "replay"))
    window.show()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
