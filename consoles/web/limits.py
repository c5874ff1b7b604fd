"""How much a browser may ask of the gateway."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Literal

from aiohttp import web

from showctl.protocol.base import Message
from showctl.protocol.joining import LinksIssued, link_digest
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
"""From one address, within `GUESS_SECONDS`. A real link is never held to this, since a venue shares one address."""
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
        self._issued: frozenset[bytes] = frozenset()
        self._guesses: dict[tuple[str, str], float] = {}
        self._arrivals = Throttle(MAX_CONNECTIONS_PER_SECOND, MAX_BURST_CONNECTIONS)
        """By link or, for a link that is not known to be real, by address."""
        self._open: Counter[tuple[str, str]] = Counter()
        """By link and use."""

    @contextmanager
    def admit(self, address: str, link: str, use: Literal["page", "scores"] = "page") -> Iterator[None]:
        """Counts a connection as open for the block, or raises `HTTPTooManyRequests`.

        A link's score feed is one connection however many ask for it, and is counted apart from its pages.
        """
        key, is_real = (link, use), self._is_real(link)
        if not is_real:
            self._count_guess(address, link)
        self._check_rate(key if is_real else address)
        is_full = self._open[key] >= MAX_SOCKETS_PER_LINK or self._open.total() >= MAX_OPEN_SOCKETS
        if is_full and not (is_real and use == "scores"):
            raise web.HTTPTooManyRequests(text="Too many devices are connected.")
        self._open += Counter([key])
        try:
            yield
        finally:
            self._open -= Counter([key])

    def hear_controller(self, message: Message) -> None:
        if isinstance(message, LinksIssued):
            self._issued = message.digests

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

    def _is_real(self, link: str) -> bool:
        return link in self._verified or link_digest(link) in self._issued

    def _check_rate(self, who: Hashable) -> None:
        if not self._arrivals.admits(who):
            raise web.HTTPTooManyRequests(text="Too many connections. Wait a moment, and try again.")

    def _count_guess(self, address: str, link: str) -> None:
        now = monotonic()
        self._guesses = {guess: when for guess, when in self._guesses.items() if now - when < GUESS_SECONDS}
        others = sum(where == address and what != link for where, what in self._guesses)
        unverified = sum(count for (each, _), count in self._open.items() if not self._is_real(each))
        if others >= MAX_WRONG_LINKS or unverified >= MAX_UNVERIFIED_SOCKETS:
            raise web.HTTPTooManyRequests(text="Too many wrong links. Wait a minute, and try again.")
        self._guesses.setdefault((address, link), now)
