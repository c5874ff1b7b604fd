"""`showctl replay`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.options import Json, Role
from showctl.cli.printing import print_state
from showctl.engine.views import Views, find_viewer
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.protocol.commands import Refusal


def command(
    log: Path,
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="The state after this record.")] = None,
    json: Json = False,
    role: Role = None,
) -> None:
    """Print the state that a log leads to. The log is never changed."""
    reader = LogReader(log)
    show = reader.show(at)
    if reader.damage:
        print(reader.damage, file=sys.stderr)
    try:
        print_state(Views(show).view(find_viewer(show, role)) if role else Views(show).summary(), json)
    except Refusal as refusal:
        raise Unusable(str(refusal)) from None
