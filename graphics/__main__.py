"""One output of a running show."""

import signal
import sys

from PySide6.QtCore import QMetaObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from graphics.awake import keep_awake
from graphics.closing import CloseGuard
from graphics.garbage import collect_on_main_thread
from graphics.identity import identify_windows
from graphics.memory import return_large_blocks_at_once
from graphics.output import Output
from graphics.qt_messages import log_qt_messages
from graphics.qt_pulse import start_pulse
from graphics.source import LiveShowSource
from graphics.window import choose_renderer
from showctl.client.lifeline import hold_lifeline
from showctl.client.part import part_parser
from showctl.diagnostics.logs import start_diagnostics
from showctl.protocol.parts import PartName

WAITING_NOTICE_MS = 5000


def main() -> int:
    parser = part_parser()
    parser.add_argument("--output", default="programme")
    arguments = parser.parse_args()
    start_diagnostics("display", arguments.output, arguments.port)
    log_qt_messages()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    choose_renderer()
    return_large_blocks_at_once()
    application = QGuiApplication(["showctl"])
    identify_windows()
    collect_on_main_thread()
    # Not `quit`, which would try to close the windows, and so ask the crew.
    ending = QTimer(singleShot=True)
    ending.timeout.connect(lambda: application.exit(0))
    hold_lifeline(lambda: QMetaObject.invokeMethod(ending, "start", Qt.ConnectionType.QueuedConnection))
    keep_awake()
    source = LiveShowSource("output", arguments.port, arguments.host, arguments.output)
    output = Output(source, arguments.output, dedicated=arguments.host is not None)
    guard = CloseGuard(source, start_pulse(PartName("display", arguments.output), source))
    output.opened.connect(guard.watch)

    def explain_the_wait() -> None:
        if not output.windows:
            print(f"Waiting for a show on port {arguments.port}. Ctrl-C quits.", file=sys.stderr)

    QTimer.singleShot(WAITING_NOTICE_MS, explain_the_wait)
    status = application.exec()
    source.close()
    return status


if __name__ == "__main__":
    sys.exit(main())
