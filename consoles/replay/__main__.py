"""Started by `showctl replay --live`."""

import sys

from consoles.replay.window import ReplayWindow
from consoles.style import make_application
from graphics.qt_messages import log_qt_messages
from graphics.qt_pulse import start_pulse
from graphics.source import LiveShowSource
from showctl.client.lifeline import hold_lifeline
from showctl.client.part import part_parser
from showctl.diagnostics.logs import start_diagnostics
from showctl.protocol.parts import PartName


def main() -> int:
    hold_lifeline()
    arguments = part_parser().parse_args()
    start_diagnostics("replay", arguments.port)
    log_qt_messages()
    application = make_application()
    window = ReplayWindow(lambda role: LiveShowSource(role, arguments.port, arguments.host, "replay"))
    window.show()
    start_pulse(PartName("console", "replay"))
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
