"""How much a browser may ask of the gateway."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from aiohttp import web

from showctl.rate_limits import Throttle, TokenBucket

MAX_BROWSER_MESSAGE_BYTES = 32 * 1024
MAX_MESSAGES_PER_SECOND = 25
MAX_BURST_MESSAGES = 50
BYTES_PER_MESSAGE = 4000
"""A long message counts as several."""
MAX_CONNECTIONS_PER_SECOND = 2
"""Each costs the controller a handshake and a view."""
MAX_BURST_CONNECTIONS = 50
MAX_WRONG_LINKS = 20
"""From one address, within `GUESS_SECONDS`."""
GUESS_SECONDS = 60
MAX_SOCKETS_PER_LINK = 12
MAX_OPEN_SOCKETS = 200
MAX_UNVERIFIED_SOCKETS = 50
"""Those whose link the controller has yet to accept. They can never crowd out the rest."""


class ConnectionLimits:
    """Keeps links from being guessed, and sockets from piling up. The controller decides who gets in."""

    def __init__(self) -> None:
        self._verified: dict[str, dict[str, TokenBucket]] = {}
        """By link, then by device, so that more sockets buy no more messages."""
        self._guesses: dict[tuple[str, str], float] = {}
        self._arrivals = Throttle(MAX_CONNECTIONS_PER_SECOND, MAX_BURST_CONNECTIONS)
        """By link or, until the link is verified, by address."""
        self._open: Counter[str] = Counter()

    @contextmanager
    def admit(self, address: str, link: str) -> Iterator[None]:
        """Counts a connection as open for the block, or raises `HTTPTooManyRequests`."""
        if link not in self._verified:
            self._count_guess(address, link)
        self._check_rate(link if link in self._verified else address)
        if self._open[link] >= MAX_SOCKETS_PER_LINK or self._open.total() >= MAX_OPEN_SOCKETS:
            raise web.HTTPTooManyRequests(text="Too many devices are connected.")
        self._open += Counter([link])
        try:
            yield
        finally:
            self._open -= Counter([link])

    def mark_verified(self, link: str) -> None:
        """Notes that the controller knows this link, so that it no longer counts as a guess."""
        if link not in self._verified:
            self._verified[link] = {}
            self._guesses = {guess: when for guess, when in self._guesses.items() if guess[1] != link}

    def mark_unknown(self, link: str) -> None:
        self._verified.pop(link, None)

    def message_bucket(self, link: str, device: str) -> TokenBucket:
        """Gives the message limit of a device that the controller has let in."""
        self.mark_verified(link)
        return self._verified[link].setdefault(device, TokenBucket(MAX_MESSAGES_PER_SECOND, MAX_BURST_MESSAGES))

    def _check_rate(self, who: str) -> None:
        if not self._arrivals.admits(who):
            raise web.HTTPTooManyRequests(text="Too many connections. Wait a moment, and try again.")

    def _count_guess(self, address: str, link: str) -> None:
        now = monotonic()
        self._guesses = {guess: when for guess, when in self._guesses.items() if now - when < GUESS_SECONDS}
        others = sum(where == address and what != link for where, what in self._guesses)
        unverified = sum(count for each, count in self._open.items() if each not in self._verified)
        if others >= MAX_WRONG_LINKS or unverified >= MAX_UNVERIFIED_SOCKETS:
            raise web.HTTPTooManyRequests(text="Too many wrong links. Wait a minute, and try again.")
        self._guesses.setdefault((address, link), now)
