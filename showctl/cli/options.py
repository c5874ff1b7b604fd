"""Options that several commands share."""

from typing import Annotated

import typer

Port = Annotated[int, typer.Option(min=1024, max=65525, help="The first of the show's ten ports.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Role = Annotated[
    str | None, typer.Option(help="Print what producer, host, scorekeeper, audience or player:NAME is sent.")
]
Host = Annotated[str | None, typer.Option(help="The controller's address, if it is on another machine.")]
Code = Annotated[str | None, typer.Option(help="The pairing code from a console, needed once with --host.")]
Headless = Annotated[bool, typer.Option("--headless", help="Open no windows.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let other machines, tablets and phones connect.")]
