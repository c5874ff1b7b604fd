"""`showctl state`"""

from showctl.cli.options import Json, Port, Role
from showctl.cli.printing import print_state
from showctl.client import Refusal, connect
from showctl.errors import Unusable
from showctl.protocol.base import DEFAULT_PORT


def command(port: Port = DEFAULT_PORT, json: Json = False, role: Role = None) -> None:
    """Print a running show's state."""
    try:
        with connect(role or "producer", port=port, name="state") as client:
            print_state(client.view if role else client.state(), json)
    except Refusal as refusal:
        raise Unusable(str(refusal)) from None
