"""`showctl links`"""

from contextlib import closing
from json import dumps
from queue import Empty, SimpleQueue
from typing import Annotated

import typer

from showctl.cli.options import Json, Port
from showctl.client.connection import ControllerConnection
from showctl.client.keys import local_credentials
from showctl.errors import Unusable
from showctl.protocol.base import DEFAULT_PORT, Message
from showctl.protocol.crowd_wire import TableLinks, TableLinksWanted
from showctl.protocol.messages import Hello, Status

WAIT_SECONDS = 3


def command(
    port: Port = DEFAULT_PORT,
    json: Json = False,
    tables: Annotated[bool, typer.Option("--tables", help="Print each table's own link to the crowd instead.")] = False,
) -> None:
    """Print a running show's links for tablets, phones and browser sources."""
    links = _links(port, tables)
    if not links and tables:
        raise Unusable("This show has no tables. List them as 'teams' under [crowd].")
    if not links:
        raise Unusable("This show has no links. It is a replay or a standby, or its rig turns [web] off.")
    if json:
        print(dumps(links))
        return
    width = max(map(len, links))
    for owner, link in links.items():
        print(f"{owner:<{width}}  {link}")


def _links(port: int, tables: bool) -> dict[str, str]:
    absent = Unusable(f"No show is running on port {port}. Start one with 'showctl run', or give its --port.")
    if (credentials := local_credentials("producer", port)) is None:
        raise absent
    statuses: SimpleQueue[Status] = SimpleQueue()
    table_links: SimpleQueue[TableLinks] = SimpleQueue()

    def hear(message: Message) -> None:
        if isinstance(message, Status):
            statuses.put(message)
        elif isinstance(message, TableLinks):
            table_links.put(message)

    with closing(ControllerConnection(Hello("producer", "links"), lambda: credentials, hear)) as connection:
        try:
            sections = statuses.get(timeout=WAIT_SECONDS).sections
            links = {owner: link for section in sections for owner, link in section.links.items()}
            if tables and "crowd" in links:
                connection.post(TableLinksWanted())
                return table_links.get(timeout=WAIT_SECONDS).links
        except Empty:
            raise absent from None
    return {} if tables else links
