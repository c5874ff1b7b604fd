"""`showctl graphics`"""

from typing import Annotated

import typer

from showctl.cli.options import Code, Host, Port
from showctl.cli.parts import connection_arguments, run_window
from showctl.protocol.base import DEFAULT_PORT
from showctl.protocol.commands import require_utf8


def command(
    output: Annotated[str, typer.Option(help="The display's name, from the rig's [[output]] tables.")] = "programme",
    port: Port = DEFAULT_PORT,
    host: Host = None,
    code: Code = None,
) -> None:
    """Open one display of a running show."""
    require_utf8(output)
    run_window("graphics", "--output", output, *connection_arguments("output", port, host, code))
