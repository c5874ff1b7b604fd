"""Opens a connection to a relay, or says in plain words why it cannot."""

import asyncio
import os
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

import aiohttp
import msgspec
import truststore
from nats.aio.client import Client
from nats.errors import Error as NatsError

from showctl.errors import Unusable
from showctl.protocol.relay_link import RelayAccess
from showctl.protocol.relay_wire import HEALTH_PATH, LINK_PATH, RELAY_VERSION

DIAL_SECONDS = 4
HANG_UP_SECONDS = 1
MAX_HEALTH_BYTES = 16 * 1024
NETWORK_ERRORS = OSError, aiohttp.ClientError, NatsError
WRONG_KEY = "The relay does not accept this key. It is wrong, or has been revoked. Ask the relay’s owner for a new one."
KEY_IN_USE = "Another running show is using this key. Close that show, or ask the relay’s owner for a key of your own."


class Health(msgspec.Struct):
    relay_version: int


@cache
def tls_context() -> ssl.SSLContext:
    """Trusts whom the system does, and any authority in SSL_CERT_FILE, which only Linux would read by itself."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if own_authorities := os.environ.get("SSL_CERT_FILE"):
        try:
            context.load_verify_locations(own_authorities)
        except OSError:
            raise Unusable(f"SSL_CERT_FILE names {own_authorities}, which cannot be read as certificates.") from None
    return context


def web_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=tls_context()))


async def require_relay(access: RelayAccess) -> None:
    """Raises `Unusable` unless a relay of our version answers. No key is sent."""
    try:
        async with (
            asyncio.timeout(DIAL_SECONDS),
            web_session() as session,
            session.get(access.address + HEALTH_PATH, allow_redirects=False) as response,
        ):
            body = await response.content.read(MAX_HEALTH_BYTES)
    except NETWORK_ERRORS as error:
        raise Unusable(_explain(error, access.short_address)) from None
    try:
        version = msgspec.json.decode(body, type=Health).relay_version
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        explain = _not_running if response.status >= 500 else _no_relay
        raise Unusable(explain(access.short_address)) from None
    if version != RELAY_VERSION:
        age, where = ("an older", "the relay") if version < RELAY_VERSION else ("a newer", "this computer")
        raise Unusable(f"The relay has {age} showctl than this computer. Upgrade showctl on {where}.")


@asynccontextmanager
async def dial(access: RelayAccess) -> AsyncIterator[Client]:
    """Gives a connection to the relay's NATS, which does not reconnect. Raises `Unusable`."""
    client, errors = Client(), list[Exception]()

    async def note(error: Exception) -> None:
        """The library's own exception says only that it has no server left to try."""
        errors[:] = [error]

    try:
        try:
            async with asyncio.timeout(DIAL_SECONDS):
                await client.connect(
                    access.address.replace("http", "ws", 1) + LINK_PATH,
                    user=access.code,
                    password=access.secret,
                    tls=tls_context() if access.address.startswith("https") else None,
                    error_cb=note,
                    allow_reconnect=False,
                    max_reconnect_attempts=1,
                    reconnect_time_wait=0,
                    connect_timeout=DIAL_SECONDS,
                )
        except (*NETWORK_ERRORS, ValueError, TypeError) as error:
            raise Unusable(_explain(errors[0] if errors else error, access.short_address)) from None
        yield client
    finally:
        with suppress(*NETWORK_ERRORS):
            await asyncio.wait_for(client.close(), HANG_UP_SECONDS)


def _explain(error: Exception, host: str) -> str:
    match error:
        case aiohttp.ClientConnectorCertificateError():
            cause = str(getattr(error.certificate_error, "verify_message", "") or "it is not valid").rstrip(".")
            return (
                f"The certificate of {host} is not trusted ({cause}). Check the address and this computer’s date, "
                "and sign in to the Wi-Fi if it asks. Otherwise the relay needs a new certificate."
            )
        case aiohttp.ClientConnectorSSLError():
            return f"{host} does not answer with HTTPS. Check the address, and its port if it has one."
        case aiohttp.ClientConnectorError(os_error=socket.gaierror()):
            return f"{host} cannot be found. Check the address, and that this computer is on the internet."
        case aiohttp.WSServerHandshakeError() if error.status < 500:
            return f"{host} does not let a WebSocket through. Its proxy, or this network, must allow them."
        case NatsError() if "authorization violation" in str(error).casefold():
            return WRONG_KEY
        case aiohttp.WSServerHandshakeError() | NatsError():
            return _not_running(host)
        case aiohttp.ClientResponseError():
            return _no_relay(host)
    return f"{host} does not answer. Check the address, this computer’s internet, and that the relay is running."


def _no_relay(host: str) -> str:
    return f"{host} answers, but is not a showctl relay. Check the address."


def _not_running(host: str) -> str:
    return f"The server at {host} answers, but its relay is not ready. If this lasts, tell the relay’s owner."
