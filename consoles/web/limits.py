"""How much a browser may ask of the gateway."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from aiohttp import web

from showctl.rate_limits import Throttle, TokenBucket

MAX_BROWSER_MESSAGE_BYTES = 32 * 1024
MESSAGES_A_SECOND = 25
BURST = 50
BYTES_A_MESSAGE = 4000
"""A long message counts as several."""
CONNECTIONS_A_SECOND = 2
"""Each costs the controller a handshake and a view."""
MAX_WRONG_LINKS = 20
GUESS_SECONDS = 60
MAX_SOCKETS_PER_LINK = 12
MAX_SOCKETS = 200
MAX_UNPROVEN_SOCKETS = 50
"""Those whose link the controller has yet to accept. They can never crowd out the rest."""


class ConnectionLimits:
    """Keeps links from being guessed, and sockets from piling up. The controller decides who gets in."""

    def __init__(self) -> None:
        self._proven: dict[str, dict[str, TokenBucket]] = {}
        """By link, then by device, so that more sockets buy no more messages."""
        self._guesses: dict[tuple[str, str], float] = {}
        self._arrivals = Throttle(CONNECTIONS_A_SECOND, BURST)
        """By link or, until the link is proven, by address."""
        self._open: Counter[str] = Counter()

    @contextmanager
    def entry(self, address: str, link: str) -> Iterator[None]:
        """Raises `HTTPTooManyRequests`."""
        if link not in self._proven:
            self._guess(address, link)
        self._pace(link if link in self._proven else address)
        if self._open[link] >= MAX_SOCKETS_PER_LINK or self._open.total() >= MAX_SOCKETS:
            raise web.HTTPTooManyRequests(text="Too many devices are connected.")
        self._open += Counter([link])
        try:
            yield
        finally:
            self._open -= Counter([link])

    def prove(self, link: str) -> None:
        if link not in self._proven:
            self._proven[link] = {}
            self._guesses = {guess: when for guess, when in self._guesses.items() if guess[1] != link}

    def disprove(self, link: str) -> None:
        self._proven.pop(link, None)

    def allowance(self, link: str, device: str) -> TokenBucket:
        """For a device that the controller has let in."""
        self.prove(link)
        return self._proven[link].setdefault(device, TokenBucket(MESSAGES_A_SECOND, BURST))

    def _pace(self, who: str) -> None:
        if not self._arrivals.admits(who):
            raise web.HTTPTooManyRequests(text="Too many connections. Wait a moment, and try again.")

    def _guess(self, address: str, link: str) -> None:
        now = monotonic()
        self._guesses = {guess: when for guess, when in self._guesses.items() if now - when < GUESS_SECONDS}
        others = sum(where == address and what != link for where, what in self._guesses)
        unproven = sum(count for each, count in self._open.items() if each not in self._proven)
        if others >= MAX_WRONG_LINKS or unproven >= MAX_UNPROVEN_SOCKETS:
            raise web.HTTPTooManyRequests(text="Too many wrong links. Wait a minute, and try again.")
        self._guesses.setdefault((address, link), now)
