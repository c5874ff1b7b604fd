"""`showctl console`"""

from enum import StrEnum

from showctl.cli.options import Code, Host, Port
from showctl.cli.parts import connection_arguments, run_window
from showctl.protocol.base import DEFAULT_PORT


class Console(StrEnum):
    host = "host"
    scorekeeper = "scorekeeper"
    producer = "producer"


def command(role: Console, port: Port = DEFAULT_PORT, host: Host = None, code: Code = None) -> None:
    """Open one console of a running show."""
    run_window("consoles", role, *connection_arguments(role, port, host, code))
