"""`showctl send`"""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.options import Port
from showctl.client import Client, Summary, connect
from showctl.client.script import play_line
from showctl.errors import Unusable
from showctl.protocol.base import DEFAULT_PORT
from showctl.protocol.commands import Command

CONTEXT = {"ignore_unknown_options": True}
"""So that `adjust Ben -200` is not read as an option."""


class LiveShow:
    """Lets a script be played on a running show."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def send(self, command: Sequence[str]) -> None:
        if not self._client.send(command).durable:
            print("Done, but not saved yet: the log cannot be written.", file=sys.stderr)

    def state(self) -> Summary:
        return self._client.state()

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)


def command(
    words: Annotated[list[str] | None, typer.Argument(metavar="COMMAND...")] = None,
    script: Annotated[Path | None, typer.Option(help="A file of commands, or - for standard input.")] = None,
    port: Port = DEFAULT_PORT,
) -> None:
    """Give a running show one command, or a script."""
    if bool(words) == bool(script):
        raise Unusable("Give either a command, such as 'showctl send pick C4', or --script FILE.")
    if script:
        from showctl.cli.scripts import read_script, run_script

        text = read_script(script)
        with connect(port=port, name="script") as client:
            run_script(text, script, LiveShow(client))
    elif words:
        given = Command.parse(words[0]) if len(words) == 1 else Command.of(words)
        with connect(port=port, name="send") as client:
            play_line([given.verb, *given.words], LiveShow(client))
