"""`showctl standby`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.options import Code, Headless, Host, Lan, Port
from showctl.cli.parts import connection_arguments
from showctl.cli.run import Rig, consoles_for, rig_file
from showctl.cli.supervisor import supervise
from showctl.controller.settings import Settings
from showctl.errors import Unusable
from showctl.protocol.base import DEFAULT_PORT, STANDBY_PORT_OFFSET


def command(
    host: Host = None,
    code: Code = None,
    port: Port = DEFAULT_PORT,
    rig: Rig = None,
    log: Annotated[Path, typer.Option(help="Where to keep this machine's copy of the log.")] = Path("standby.showlog"),
    headless: Headless = False,
    lan: Lan = False,
) -> None:
    """Follow a running show, ready to take over.

    The standby has the same port as the show or, on the show's own machine, the port five above it.
    """
    if host and not lan:
        raise Unusable("The show's consoles must be able to reach a standby on another machine: add --lan.")
    consoles = consoles_for(headless)
    settings = Settings(
        log_file=str(log),
        rig_file=rig_file(rig, log.parent),
        port=port if host else port + STANDBY_PORT_OFFSET,
        lan=lan,
        primary_port=port,
        primary_host=host,
    )
    connection_arguments("standby", port, host, code)
    supervise(settings, consoles)
