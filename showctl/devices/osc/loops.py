"""Keeps a cue that we fired from coming back as a command."""

import re
from collections import Counter, deque
from collections.abc import Mapping
from time import monotonic

from showctl.devices.osc.wire import Osc

ECHO_SECONDS = 2.0
REACTION_SECONDS = 0.25
MAX_LOOP_REPEATS = 10


class Echoes:
    """Recognises a desk's announcement of a cue that we sent.

    Desks announce the cues that they run, and do not say who asked.
    """

    def __init__(self) -> None:
        self._sent: deque[tuple[float, Osc, Mapping[str, str], set[str]]] = deque(maxlen=500)

    def sent(self, message: Osc, announcements: Mapping[str, str]) -> None:
        if not message.is_release:
            self._sent.append((monotonic(), message, announcements, set()))

    def take_echo(self, message: Osc, route: str) -> bool:
        """Says whether a message is the echo of one that we sent.

        Each counts once for each route, since a desk may say the same over its own connection and over UDP.
        """
        while self._sent and monotonic() - self._sent[0][0] > ECHO_SECONDS:
            self._sent.popleft()
        for _, sent, announcements, routes in self._sent:
            if route not in routes and message.address in _echoes_of(sent, announcements):
                routes.add(route)
                return True
        return False


def _echoes_of(message: Osc, announcements: Mapping[str, str]) -> list[str]:
    line = " ".join((message.address, *map(str, message.arguments)))
    found = ((re.match(f"(?:{pattern})( |$)", line), echo) for pattern, echo in announcements.items())
    return [message.address, *(match.expand(echo) for match, echo in found if match)]


class LoopDetector:
    """Notices a trigger that keeps arriving just after its own cues: a loop through an address that no preset knows."""

    def __init__(self) -> None:
        self._repeats: Counter[str] = Counter()
        self._cued = float("-inf")

    def is_loop(self, address: str) -> bool:
        if monotonic() - self._cued > REACTION_SECONDS:
            self._repeats.clear()
        self._repeats[address] += 1
        return self._repeats[address] > MAX_LOOP_REPEATS

    def obeyed(self, raised_cues: bool) -> None:
        self._cued = monotonic() if raised_cues else float("-inf")
