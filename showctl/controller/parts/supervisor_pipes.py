"""The controller's end of the pipes to the supervisor that started it."""

import msgspec

from showctl.controller.announcer import Announcer
from showctl.protocol.parts import Condition, Conditions, PartName

REOPEN = "\x05reopen "
"""Begins a line of standard output that is a request, with the part's name, and is not for the terminal."""
SERVE_CROWD = "\x05serve the crowd on port "
"""Asks for the crowd's worker, since only the controller knows whether its show or log has a crowd."""
LINK_TO_RELAY = "\x05link to a relay"
"""Asks for the relay link."""
SHOW_OVER_STATUS = 10
"""The controller's exit status when it is meant to end. A library that exits, or a program that kills, may give 0."""


class SupervisorPipes:
    def __init__(self, announcer: Announcer) -> None:
        self.conditions: dict[PartName, Condition] = {}
        """Of each part that the supervisor runs, as last heard."""
        self._announcer = announcer

    def hear(self, line: bytes) -> None:
        """Takes a line from the lifeline, on the lifeline's thread."""
        self.conditions = dict(msgspec.json.decode(line, type=Conditions))

    def reopen(self, part: PartName) -> None:
        self._announcer.say(f"{REOPEN}{part}")
