"""The worker's process on the show's own machine, which `showctl run` starts for a show with a crowd."""

import asyncio
import logging
import sys
from argparse import ArgumentParser
from contextlib import closing

from consoles.crowd.process import keep_ticking, until_told_to_end
from consoles.crowd.room import Room
from consoles.crowd.server import CrowdServer, OneRoom, max_phones
from consoles.event_loops import crowd_loop
from showctl.client.connection import ControllerConnection
from showctl.client.keys import LOOPBACK, crowd_credentials
from showctl.client.open_files import allow_many_open_files
from showctl.client.pulse import Pulse
from showctl.diagnostics.logs import start_diagnostics
from showctl.errors import Unusable
from showctl.ports import require_free_port
from showctl.protocol.base import DEFAULT_PORT, Message
from showctl.protocol.crowd_wire import CROWD_PORT_OFFSET
from showctl.protocol.messages import Hello
from showctl.protocol.parts import PartName


async def _serve(port: int, host: str, crowd_port: int) -> None:
    loop, finished = asyncio.get_running_loop(), until_told_to_end()

    def hear(message: Message) -> None:
        loop.call_soon_threadsafe(lambda: room.hear_controller(message))

    def note_connection(is_live: bool) -> None:
        loop.call_soon_threadsafe(lambda: room.set_connected(is_live))

    connection = ControllerConnection(Hello("crowd"), lambda: crowd_credentials(port), hear, note_connection)
    limit = max_phones(allow_many_open_files())
    room = Room(connection, limit)
    server = CrowdServer(OneRoom(room), limit)
    Pulse(PartName("crowd")).follow_asyncio()
    with closing(connection):
        # Only the controller knows which address is the show's.
        while room.setup is None and not finished.is_set():
            await asyncio.sleep(0.01)
        try:
            require_free_port(crowd_port)
            await server.start(host, crowd_port)
        except OSError:
            raise Unusable(
                f"The crowd needs port {crowd_port}, which is in use. Choose another 'port' under [crowd] in the rig."
            ) from None
        await keep_ticking(room.tick, finished)
        await server.stop()


def main() -> int:
    parser = ArgumentParser()
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    parser.add_argument("--crowd-port", type=int)
    parser.add_argument("--lan", action="store_true")
    arguments = parser.parse_args()
    start_diagnostics("crowd", arguments.port)
    crowd_port = arguments.crowd_port or arguments.port + CROWD_PORT_OFFSET
    try:
        with asyncio.Runner(loop_factory=crowd_loop) as runner:
            runner.run(_serve(arguments.port, "0.0.0.0" if arguments.lan else LOOPBACK, crowd_port))
    except Unusable as error:
        logging.getLogger("crowd").error(str(error))
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
