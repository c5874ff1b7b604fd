"""The process that reads buttons, stamps their presses and lights their lamps."""

import platform
import signal
import sys
import threading
import time

from showctl.client.keys import find_credentials
from showctl.client.lifeline import hold_lifeline
from showctl.client.part import part_parser
from showctl.client.pulse import Pulse
from showctl.devices.buzzers.reader import Reader
from showctl.devices.buzzers.settings import MAX_DEVICE_NAME_CHARACTERS
from showctl.diagnostics.logs import start_diagnostics
from showctl.protocol.parts import PartName

SWITCH_SECONDS = 0.0005
"""A thread with a press to stamp would otherwise wait up to 5 ms for one that is busy."""


def _print_status(reader: Reader) -> None:
    """Prints each change in the reader's status.

    It has a thread of its own, since a blocked terminal blocks `print`.
    """
    said: list[str] = []
    while True:
        time.sleep(1)
        before, said = said, reader.status_lines()
        for line in said:
            if line not in before:
                print(line, flush=True)


def main() -> None:
    parser = part_parser()
    parser.add_argument("--narrate", action="store_true")
    arguments = parser.parse_args()
    start_diagnostics("buzzers", arguments.port)
    sys.setswitchinterval(SWITCH_SECONDS)
    # What follows the first dot depends on the network that a laptop is on.
    machine = platform.node().partition(".")[0][:MAX_DEVICE_NAME_CHARACTERS]
    reader = Reader(machine, lambda: find_credentials("buzzers", arguments.port, arguments.host))
    hold_lifeline(reader.stop)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: reader.stop())
    if arguments.narrate:
        threading.Thread(target=_print_status, args=(reader,), name="narrator", daemon=True).start()
    try:
        reader.run(Pulse(PartName("buzzers"), reader.post).tick)
    finally:
        reader.close()


if __name__ == "__main__":
    main()
