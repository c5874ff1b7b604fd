"""The process that reads buttons, stamps their presses and lights their lamps."""

import platform
import signal
import sys

from showctl.client.keys import find_credentials
from showctl.client.lifeline import hold_lifeline
from showctl.client.part import part_parser
from showctl.devices.buzzers.reader import Reader
from showctl.devices.buzzers.settings import MOST_NAME

SWITCH_SECONDS = 0.0005
"""A thread with a press to stamp would otherwise wait up to 5 ms for one that is busy."""


def main() -> None:
    arguments = part_parser().parse_args()
    sys.setswitchinterval(SWITCH_SECONDS)
    # What follows the first dot depends on the network that a laptop is on.
    machine = platform.node().partition(".")[0][:MOST_NAME]
    reader = Reader(machine, lambda: find_credentials("buzzers", arguments.port, arguments.host))
    hold_lifeline(reader.stop)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: reader.stop())
    try:
        reader.run()
    finally:
        reader.close()


if __name__ == "__main__":
    main()
