"""The relay link's process, which `showctl run` starts once a show has a relay. It has no port of its own."""

import asyncio
from argparse import ArgumentParser
from contextlib import closing, suppress

import psutil

from showctl.client.connection import ControllerConnection
from showctl.client.keys import crowd_credentials
from showctl.client.lifeline import hold_lifeline
from showctl.client.pulse import Pulse
from showctl.client.relay.link import RelayLink
from showctl.diagnostics.logs import start_diagnostics
from showctl.protocol.base import DEFAULT_PORT, Message
from showctl.protocol.crowd_wire import CrowdFile, CrowdState, Receipt
from showctl.protocol.messages import Goodbye, Heartbeat, Hello
from showctl.protocol.parts import PartName
from showctl.protocol.relay_link import RelayAccess, RelayWanted
from showctl.protocol.relay_wire import Beat

MAX_MEMORY_BYTES = 500 * 2**20
"""The NATS library takes a message of any size. Past this the process ends, and is started again."""


class Links:
    """Keeps a link to the relay that the controller wants, for as long as that controller runs the show."""

    def __init__(self, controller: ControllerConnection) -> None:
        self._controller = controller
        self._link: RelayLink | None = None
        self._state = Beat("", 0)
        self._is_over = False

    async def hear(self, message: Message) -> None:
        match message:
            case RelayWanted():
                await self._use(message.access)
            case Heartbeat(active=False):
                await self._close(has_ended=False)
            case CrowdState() | Receipt() | CrowdFile():
                if isinstance(message, CrowdState):
                    self._state = Beat(message.run, message.number)
                    self._is_over = message.scene.over if message.scene else self._is_over
                if self._link:
                    self._link.hear_controller(message)
        if self._link and self._link.task.done():
            self._link.task.result()

    async def finish(self) -> None:
        """A show that closes early may go on from its standby, which then needs the answers that the relay holds."""
        beat = self._controller.heartbeat
        await self._close(has_ended=self._is_over or not (beat and beat.partner))

    async def _use(self, access: RelayAccess | None) -> None:
        if self._link and self._link.access != access:
            await self._close(has_ended=True)
        if access and self._link is None:
            self._link = RelayLink(access, self._controller, self._state)

    async def _close(self, *, has_ended: bool) -> None:
        link, self._link = self._link, None
        if link:
            await link.close(has_ended=has_ended)


async def _serve(port: int) -> None:
    loop, inbox = asyncio.get_running_loop(), asyncio.Queue[Message]()

    def hear(message: Message) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(inbox.put_nowait, message)

    hold_lifeline(lambda: hear(Goodbye()))
    Pulse(PartName("relay")).follow_asyncio()
    with closing(ControllerConnection(Hello("relay"), lambda: crowd_credentials(port, "relay"), hear)) as controller:
        links, process = Links(controller), psutil.Process()
        while not isinstance(message := await inbox.get(), Goodbye):
            await links.hear(message)
            if isinstance(message, Heartbeat) and process.memory_info().rss > MAX_MEMORY_BYTES:
                raise MemoryError("The relay has sent more than any relay would")
        await links.finish()


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    arguments = parser.parse_args()
    start_diagnostics("relay-link", arguments.port)
    asyncio.run(_serve(arguments.port))


if __name__ == "__main__":
    main()
