"""The gateway's process, which `showctl run` starts."""

import asyncio
import logging
import signal
import ssl
import sys
from argparse import ArgumentParser

from aiohttp import web

from consoles.event_loops import gateway_loop
from consoles.web.gateway import Gateway
from showctl.client.keys import LOOPBACK, local_credentials
from showctl.client.lifeline import hold_lifeline
from showctl.client.open_files import allow_many_open_files
from showctl.client.pulse import Pulse
from showctl.diagnostics.logs import start_diagnostics
from showctl.errors import Unusable
from showctl.ports import require_free_port
from showctl.protocol.base import DEFAULT_PORT, WEB_PORT_OFFSET
from showctl.protocol.parts import PartName


def _tls(certificate: str, private_key: str | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With no password at all, OpenSSL would stop and ask for one.
        context.load_cert_chain(certificate, private_key, password="")
    except OSError as error:
        raise Unusable(
            f"{certificate}: the certificate cannot be used ({error.strerror}). Under [web] in the rig, 'certificate' "
            "and 'private_key' must name PEM files that belong together and have no password."
        ) from None
    return context


async def _serve(port: int, lan: bool, tls: ssl.SSLContext | None) -> None:
    if (credentials := local_credentials("gateway", port)) is None:
        raise Unusable(f"No show is running on port {port}.")
    loop, finished = asyncio.get_running_loop(), asyncio.Event()

    def finish(*_: object) -> None:
        loop.call_soon_threadsafe(finished.set)

    signal.signal(signal.SIGINT, finish)
    signal.signal(signal.SIGTERM, finish)
    hold_lifeline(finish)
    # There is no access log, since a path holds a link.
    runner = web.AppRunner(Gateway(credentials).application(), access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        require_free_port(port + WEB_PORT_OFFSET)
        await web.TCPSite(runner, "0.0.0.0" if lan else LOOPBACK, port + WEB_PORT_OFFSET, ssl_context=tls).start()
        Pulse(PartName("gateway")).follow_asyncio()
        await finished.wait()
    except OSError:
        raise Unusable(
            f"Tablets and phones need port {port + WEB_PORT_OFFSET}, which is in use. Choose another --port."
        ) from None
    finally:
        await runner.cleanup()


def main() -> int:
    parser = ArgumentParser()
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    parser.add_argument("--lan", action="store_true")
    parser.add_argument("--certificate")
    parser.add_argument("--private-key")
    arguments = parser.parse_args()
    start_diagnostics("gateway", arguments.port)
    allow_many_open_files()
    try:
        tls = _tls(arguments.certificate, arguments.private_key) if arguments.certificate else None
        with asyncio.Runner(loop_factory=gateway_loop) as runner:
            runner.run(_serve(arguments.port, arguments.lan, tls))
    except Unusable as error:
        logging.getLogger("gateway").error(str(error))
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
