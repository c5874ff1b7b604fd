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
    # A terminal that is blocked must not keep the link from answering heartbeats.
    news: Queue[Traffic | bool] = Queue(MAX_WAITING_LINES)

    def hear(message: Message | bool) -> None:
        if isinstance(message, Traffic | bool):
            with suppress(Full):
                news.put_nowait(message)

    link = ControllerConnection(Hello("producer", "monitor"), lambda: local_credentials("producer", port), hear, hear)
    with closing(link), suppress(KeyboardInterrupt, BrokenPipeError):
        while True:
            try:
                item = news.get(timeout=RENEW_SECONDS)
            except Empty:
                # A controller that restarted quickly has forgotten us, though the link never seemed lost.
                link.post(WatchTraffic(everything))
                continue
            if isinstance(item, Traffic):
                print(_line(item), flush=True)
            elif item:
                link.post(WatchTraffic(everything))
                # Messages are taken in order, so once this is answered nothing will be missed.
                link.ask().exception()
                print("Watching. Ctrl-C ends.", file=sys.stderr)
            else:
                print("The show is not answering. Waiting.", file=sys.stderr)


def _line(traffic: Traffic) -> str:
    clock = datetime.fromtimestamp(traffic.wall).strftime("%H:%M:%S.%f")[:-3]
    outcome = f"  ({traffic.outcome})" if traffic.outcome else ""
    return f"{clock}  {traffic.direction:<3}  {traffic.party:<12}  {traffic.message}{outcome}"
