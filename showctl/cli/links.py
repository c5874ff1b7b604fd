"""`showctl links`"""

from contextlib import closing
from json import dumps
from queue import Empty, SimpleQueue

from showctl.cli.options import Json, Port
from showctl.client.connection import ControllerConnection
from showctl.client.keys import local_credentials
from showctl.errors import Unusable
from showctl.protocol.base import DEFAULT_PORT, Message
from showctl.protocol.messages import Hello, Status

WAIT_SECONDS = 3


def command(port: Port = DEFAULT_PORT, json: Json = False) -> None:
    """Print a running show's links for tablets, phones and browser sources."""
    links = {owner: link for section in _status(port).sections for owner, link in section.links.items()}
    if not links:
        raise Unusable("This show has no links. It is a replay or a standby, or its rig turns [web] off.")
    if json:
        print(dumps(links))
        return
    width = max(map(len, links))
    for owner, link in links.items():
        print(f"{owner:<{width}}  {link}")


def _status(port: int) -> Status:
    absent = Unusable(f"No show is running on port {port}. Start one with 'showctl run', or give its --port.")
    if (credentials := local_credentials("producer", port)) is None:
        raise absent
    statuses: SimpleQueue[Status] = SimpleQueue()

    def hear(message: Message) -> None:
        if isinstance(message, Status):
            statuses.put(message)

    with closing(ControllerConnection(Hello("producer", "links"), lambda: credentials, hear)):
        try:
            return statuses.get(timeout=WAIT_SECONDS)
        except Empty:
            raise absent from None
