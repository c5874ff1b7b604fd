"""A window's pulse, from Qt's main loop."""

from PySide6.QtCore import QCoreApplication, QTimer

from graphics.source import ShowSource
from showctl.client.pulse import PULSE_SECONDS, Pulse
from showctl.protocol.parts import PartName


def start_pulse(part: PartName, source: ShowSource | None = None) -> Pulse:
    """With a `source`, the controller hears it too."""
    pulse = Pulse(part, source.post) if source else Pulse(part)
    timer = QTimer(QCoreApplication.instance(), interval=round(PULSE_SECONDS * 1000))
    timer.timeout.connect(lambda: pulse.tick())
    timer.start()
    if source:
        # macOS slows the timers of a window that is out of sight, but not its messages.
        source.received.connect(lambda message: pulse.tick())
    return pulse
