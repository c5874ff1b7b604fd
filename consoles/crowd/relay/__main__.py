"""A worker's process on a relay, which `showctl relay` starts for each core."""

import asyncio
import faulthandler
import logging
import sys
from asyncio import sslproto
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from consoles.crowd.process import keep_ticking, until_told_to_end
from consoles.crowd.relay.laptop_links import LaptopLinks
from consoles.crowd.relay.shows import Shows
from consoles.crowd.server import CrowdServer, max_phones
from showctl.client.open_files import allow_many_open_files
from showctl.client.pulse import Pulse
from showctl.diagnostics.logs import STACKS_SIGNAL
from showctl.protocol.parts import PartName
from showctl.protocol.relay_wire import HEALTH_PATH, LINK_PATH, RELAY_VERSION
from showctl.relay.bus import Bus
from showctl.relay.certificate import Certificate
from showctl.relay.folder import RelayFolder
from showctl.relay.settings import RelaySettings

RENEWAL_CHECK_SECONDS = 2
TLS_BUFFER_BYTES = 4096
"""asyncio gives each connection a buffer of 256 KB, which would be most of a worker's memory."""


async def _serve(settings: RelaySettings) -> None:
    finished, limit = until_told_to_end(), max_phones(allow_many_open_files())
    bus = Bus(settings, RelayFolder(Path(settings.folder)).workers_password())
    shows, links = Shows(bus, limit), LaptopLinks(settings.nats_url("ws", settings.link_port))

    async def health(request: web.Request) -> web.Response:
        is_healthy = bus.is_connected and shows.is_known
        report = {"healthy": is_healthy, "relay_version": RELAY_VERSION}
        return web.json_response(report, status=200 if is_healthy else 503)

    server = CrowdServer(shows, limit, [web.get(HEALTH_PATH, health), web.get(LINK_PATH, links.carry)], links.open)
    certificate = Certificate(settings.certificate, settings.private_key) if settings.certificate else None
    async with asyncio.TaskGroup() as tasks:
        background = [tasks.create_task(bus.run())]
        if certificate:
            background.append(tasks.create_task(_follow_renewals(certificate)))
        tls = certificate.context if certificate else None
        await server.start(settings.listen, settings.port, tls, is_shared=True)
        Pulse(PartName("crowd")).follow_asyncio()
        await keep_ticking(shows.tick, finished)
        await server.stop()
        for task in background:
            task.cancel()


async def _follow_renewals(certificate: Certificate) -> None:
    while True:
        await asyncio.sleep(RENEWAL_CHECK_SECONDS)
        certificate.look_for_renewal()


def _without_the_guest(entry: logging.LogRecord) -> bool:
    """aiohttp logs the address of a request that fails, and the bytes of one that is malformed."""
    entry.msg, entry.args = "A request failed", ()
    return not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError | ConnectionError))


def main() -> None:
    logging.getLogger("aiohttp.server").addFilter(_without_the_guest)
    # It warns of every write to a phone that has just gone.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    if sys.platform != "win32" and STACKS_SIGNAL:
        faulthandler.register(STACKS_SIGNAL)
    sslproto.SSLProtocol.max_size = TLS_BUFFER_BYTES
    asyncio.run(_serve(msgspec.json.decode(sys.argv[1], type=RelaySettings)))


if __name__ == "__main__":
    main()
