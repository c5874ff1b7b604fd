"""`showctl buzzers`"""

from showctl.cli.options import Code, Host, Port
from showctl.cli.parts import connection_arguments, run_part
from showctl.protocol.base import DEFAULT_PORT


def command(port: Port = DEFAULT_PORT, host: Host = None, code: Code = None) -> None:
    """Read this machine's buzzers for a running show."""
    run_part("showctl.devices.buzzers", "--narrate", *connection_arguments("buzzers", port, host, code))
