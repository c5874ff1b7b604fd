"""One console, as a process of its own."""

import signal
import sys

from consoles.shell.cover import PrivacyCover
from consoles.shell.placement import WindowPlacement
from consoles.style import make_application
from consoles.windows import ROLES, make_console
from graphics.awake import keep_awake
from graphics.closing import CloseGuard
from graphics.qt_messages import log_qt_messages
from graphics.qt_pulse import start_pulse
from graphics.source import LiveShowSource
from showctl.client.lifeline import hold_lifeline
from showctl.client.part import part_parser
from showctl.diagnostics.logs import start_diagnostics
from showctl.protocol.parts import PartName


def main() -> int:
    parser = part_parser()
    parser.add_argument("role", choices=ROLES)
    parser.add_argument("--alone", action="store_true")
    arguments = parser.parse_args()
    role, port, host = arguments.role, arguments.port, arguments.host
    start_diagnostics("console", role, port)
    log_qt_messages()
    hold_lifeline()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = make_application()
    source = LiveShowSource(role, port, host)
    audience_source = LiveShowSource("audience", port, host, "preview") if role == "producer" else None
    # A console on another machine is a tablet or a laptop of the crew's, and not the one behind the projector.
    console = make_console(role, source, audience_source, None if host else PrivacyCover(port), alone=arguments.alone)
    WindowPlacement(console, role)
    CloseGuard(source, start_pulse(PartName("console", role), source)).watch(console.windowHandle())
    keep_awake()
    status = application.exec()
    for each in filter(None, (source, audience_source)):
        each.close()
    return status


if __name__ == "__main__":
    sys.exit(main())
