"""Tests a relay from outside, by the address that phones use."""

import asyncio
import secrets
from contextlib import suppress
from time import perf_counter

import aiohttp
import msgspec

from showctl.client.relay.dialling import DIAL_SECONDS, KEY_IN_USE, NETWORK_ERRORS, dial, require_relay, web_session
from showctl.errors import Unusable
from showctl.protocol.relay_link import RelayAccess

PHONE_SECONDS = 5


class Heard(msgspec.Struct):
    """What these tests read of a message to a phone."""

    type: str
    cause: str = ""
    reachable: bool = False


def check_access(access: RelayAccess, *, is_ours: bool = False) -> None:
    """Raises `Unusable` unless a show could use this relay now. With `is_ours`, the caller is on it already.

    It blocks for up to three times `DIAL_SECONDS`.
    """
    asyncio.run(_check_access(access, is_ours))


async def time_as_a_phone(access: RelayAccess) -> float:
    """Loads the guest's page, and gives the seconds that the controller took to answer it. Raises `Unusable`.

    It comes back as a guest who never joined. Only the controller can refuse that, and it logs nothing.
    """
    failure = "The guest’s page does not load from the relay."
    with suppress(*NETWORK_ERRORS, msgspec.DecodeError):
        async with asyncio.timeout(PHONE_SECONDS), web_session() as session:
            async with session.get(access.link, allow_redirects=False) as page:
                page.raise_for_status()
            failure = "The relay does not let a phone connect."
            async with session.ws_connect(f"{access.link}/socket", origin=access.address) as socket:
                failure, began = "A phone on the relay gets no answer from the show.", perf_counter()
                await socket.send_json({"type": "join", "token": secrets.token_hex()})
                if (await _next(socket, "refused")).cause == "unknown":
                    return perf_counter() - began
    raise Unusable(failure)


async def _check_access(access: RelayAccess, is_ours: bool) -> None:
    await require_relay(access)
    async with dial(access):
        pass
    if not is_ours and await _has_a_show(access):
        raise Unusable(KEY_IN_USE)


async def _has_a_show(access: RelayAccess) -> bool:
    with suppress(*NETWORK_ERRORS, msgspec.DecodeError):
        async with (
            asyncio.timeout(DIAL_SECONDS),
            web_session() as session,
            session.ws_connect(f"{access.link}/socket") as socket,
        ):
            await socket.send_json({"type": "hello"})
            return (await _next(socket, "status")).reachable
    return False


async def _next(socket: aiohttp.ClientWebSocketResponse, kind: str) -> Heard:
    async for message in socket:
        if message.type is aiohttp.WSMsgType.TEXT:
            heard = msgspec.json.decode(message.data, type=Heard)
            if heard.type == kind:
                return heard
    raise ConnectionError
