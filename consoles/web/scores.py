"""The scores as JSON, for a vision mixer that asks again and again."""

import asyncio
from contextlib import ExitStack, suppress

from aiohttp import web

from consoles.web.limits import ConnectionLimits
from consoles.web.session import RelayOpener
from showctl.protocol.base import SILENCE_SECONDS, Message
from showctl.protocol.joining import UNKNOWN_LINK
from showctl.protocol.messages import Hello, Rejected, Viewed
from showctl.protocol.views import View, money

IDLE_SECONDS = 30
FIRST_ANSWER_SECONDS = 3


class ScoreEndpoint:
    """Answers one link's requests for the scores. It stays connected to the controller until they stop."""

    def __init__(self, link: str, limits: ConnectionLimits, open_relay: RelayOpener, cleanup: ExitStack) -> None:
        self.cleanup = cleanup
        self._link, self._limits = link, limits
        self._view: View | None = None
        self._rejected = False
        self._answered = asyncio.Event()
        self._relay = open_relay(Hello("audience", "web", link), self._receive)
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, cleanup.close)
        cleanup.callback(self._relay.close)

    async def respond(self) -> web.Response:
        self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.cleanup.close)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._answered.wait(), FIRST_ANSWER_SECONDS)
        if self._rejected:
            raise web.HTTPForbidden(text=UNKNOWN_LINK)
        beat = self._relay.controller.heartbeat
        if not (self._view and beat and beat.active) or self._relay.controller.silence > SILENCE_SECONDS:
            raise web.HTTPServiceUnavailable(text="There is no link to the controller that runs the show.")
        return web.json_response(score_rows(self._view), headers={"Access-Control-Allow-Origin": "*"})

    def _receive(self, message: Message) -> None:
        if isinstance(message, Viewed):
            self._view = message.view
            self._limits.mark_verified(self._link)
            self._answered.set()
        elif isinstance(message, Rejected):
            self._rejected = True
            self._answered.set()
            self.cleanup.close()


def score_rows(view: View) -> list[dict[str, object]]:
    """A flat list, which a mixer maps to rows and columns."""
    return [
        {
            "seat": row.seat,
            "place": row.place,
            "name": row.name,
            "score": row.score,
            "text": "" if row.score is None else money(view.currency, row.score),
            "control": row.control,
            "responding": row.responding,
            "winner": row.winner,
        }
        for row in view.stage.scores
    ]
