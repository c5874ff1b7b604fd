"""`showctl monitor`"""

import sys
from contextlib import closing, suppress
from datetime import datetime
from queue import Empty, Full, Queue
from typing import Annotated

import typer

from showctl.cli.options import Port
from showctl.client import connect
from showctl.client.connection import ControllerConnection
from showctl.client.keys import local_credentials
from showctl.protocol.base import DEFAULT_PORT, Message
from showctl.protocol.messages import Hello
from showctl.protocol.traffic import Traffic, WatchTraffic

MAX_WAITING_LINES = 10_000
RENEW_SECONDS = 0.25


def command(
    port: Port = DEFAULT_PORT,
    everything: Annotated[bool, typer.Option("--all", help="Also pings, their answers and fade progress.")] = False,
) -> None:
    """Print a running show's OSC traffic, in both directions, until Ctrl-C."""
    # This says why, if there is no show to watch.
    connect(port=port, name="monitor").close()
    # A terminal that is blocked must not keep the connection from answering heartbeats.
    received: Queue[Traffic | bool] = Queue(MAX_WAITING_LINES)

    def receive(message: Message | bool) -> None:
        if isinstance(message, Traffic | bool):
            with suppress(Full):
                received.put_nowait(message)

    connection = ControllerConnection(
        Hello("producer", "monitor"), lambda: local_credentials("producer", port), receive, receive
    )
    with closing(connection), suppress(KeyboardInterrupt, BrokenPipeError):
        while True:
            try:
                item = received.get(timeout=RENEW_SECONDS)
            except Empty:
                # A controller that restarted quickly has forgotten us, though the connection never seemed lost.
                connection.post(WatchTraffic(everything))
                continue
            if isinstance(item, Traffic):
                print(_line(item), flush=True)
            elif item:
                connection.post(WatchTraffic(everything))
                # Messages are taken in order, so once this is answered nothing will be missed.
                connection.ask().exception()
                print("Watching. Ctrl-C ends.", file=sys.stderr)
            else:
                print("The show is not answering. Waiting.", file=sys.stderr)


def _line(traffic: Traffic) -> str:
    clock = datetime.fromtimestamp(traffic.wall).strftime("%H:%M:%S.%f")[:-3]
    outcome = f"  ({traffic.outcome})" if traffic.outcome else ""
    return f"{clock}  {traffic.direction:<3}  {traffic.party:<12}  {traffic.message}{outcome}"
