"""Options that several commands share."""

import re
from typing import Annotated

import typer


def _check_role(role: str | None) -> str | None:
    """Refuses a role that users may not name. The controller has other roles, which are for its own parts."""
    if role is None or re.fullmatch(r"(?i)producer|host|scorekeeper|audience|player:.+", role):
        return role
    raise typer.BadParameter(f"There is no role '{role}'. Use {ROLES}.")


ROLES = "producer, host, scorekeeper, audience or player:NAME"
Port = Annotated[int, typer.Option(min=1024, max=65525, help="The first of the show's ten ports.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Role = Annotated[str | None, typer.Option(help=f"Print what {ROLES} is sent.", callback=_check_role)]
Host = Annotated[str | None, typer.Option(help="The controller's address, if it is on another machine.")]
Code = Annotated[str | None, typer.Option(help="The pairing code from a console, needed once with --host.")]
Headless = Annotated[bool, typer.Option("--headless", help="Open no windows.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let other machines, tablets and phones connect.")]
Crowd = Annotated[int, typer.Option(min=0, max=20_000, metavar="N", help="Simulate this many guests in the crowd.")]
