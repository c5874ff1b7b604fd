"""The process of a rehearsal's simulated guests. They play through the worker, as real phones do."""

import asyncio
from argparse import ArgumentParser
from concurrent.futures import Future
from contextlib import closing
from random import Random
from urllib.parse import parse_qsl, urlsplit

from showctl.client.connection import ControllerConnection
from showctl.client.keys import LOOPBACK, local_credentials
from showctl.client.lifeline import hold_lifeline
from showctl.client.open_files import allow_many_open_files
from showctl.client.phone import Heard, SimulatedPhone, phone_session
from showctl.client.pulse import Pulse
from showctl.diagnostics.logs import start_diagnostics
from showctl.engine.crowd.guesses import simulated_answer
from showctl.engine.crowd.names import generated_name
from showctl.protocol.base import Message
from showctl.protocol.crowd_wire import LOCAL_LINK, TableLinks, TableLinksWanted
from showctl.protocol.messages import Hello, Status
from showctl.protocol.parts import PartName

THINKING_SECONDS = 1.0, 8.0
JOINS_PER_SECOND = 500


class SimulatedCrowd:
    """It has the producer's view, from which its guests learn the response."""

    def __init__(self, connection: ControllerConnection) -> None:
        self._connection, self._chance = connection, Random()

    async def play(self, guests: int, local_link: str, tables: list[str]) -> None:
        view = self._connection.view
        assert view
        address, seats = urlsplit(local_link), [dict(parse_qsl(urlsplit(each).query)) for each in tables] or [{}]
        link = f"http://{LOOPBACK}:{address.port}{address.path}"
        async with phone_session() as session, asyncio.TaskGroup() as phones:
            for number in range(guests):
                # With the same tokens, the same guests come back if this process is started again.
                join = {"name": generated_name(number), "token": f"simulated guest {number} of {view.show}"}
                phones.create_task(SimulatedPhone(link, join | seats[number % len(seats)], self._hear).run(session))
                await asyncio.sleep(1 / JOINS_PER_SECOND)

    def _hear(self, phone: SimulatedPhone, message: Heard) -> None:
        if message["type"] in ("question", "wagering"):
            left = message["clock"]["left"] if message["clock"] else float("inf")
            pause = self._chance.uniform(*(min(seconds, left) for seconds in THINKING_SECONDS))
            asyncio.get_running_loop().call_later(pause, self._respond, phone, message)

    def _respond(self, phone: SimulatedPhone, asked: Heard) -> None:
        card = self._connection.view.stage.card if self._connection.view else None
        if asked["type"] == "wagering":
            phone.wager(asked["id"], self._chance.randint(0, asked["limit"]))
        elif text := simulated_answer(card.response if card else "", asked["choices"], self._chance):
            phone.answer(asked["id"], text)


async def _play(port: int, guests: int) -> None:
    tables: Future[TableLinks] = Future()
    links: dict[str, str] = {}

    def hear(message: Message) -> None:
        if isinstance(message, TableLinks) and not tables.done():
            tables.set_result(message)
        elif isinstance(message, Status):
            links.update(each for section in message.sections for each in section.links.items())

    Pulse(PartName("guests")).follow_asyncio()
    hello = Hello("producer", "simulated crowd")
    with closing(ControllerConnection(hello, lambda: local_credentials("producer", port), hear)) as connection:
        while not (tables.done() and "crowd" in links):
            connection.post(TableLinksWanted())
            await asyncio.sleep(0.1)
        local_link = links.get(LOCAL_LINK, links["crowd"])
        await SimulatedCrowd(connection).play(guests, local_link, list(tables.result().links.values()))


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--guests", type=int, required=True)
    arguments = parser.parse_args()
    start_diagnostics("simulated-crowd", arguments.port)
    hold_lifeline()
    allow_many_open_files()
    asyncio.run(_play(arguments.port, arguments.guests))


if __name__ == "__main__":
    main()
