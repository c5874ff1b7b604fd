"""`showctl replay`"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, NoReturn

import typer

from showctl.cli.options import Headless, Json, Port, Role
from showctl.cli.parts import has_display
from showctl.cli.printing import print_state
from showctl.cli.run import rig_file
from showctl.cli.supervisor import supervise
from showctl.content.media.show_files import find_files
from showctl.controller.settings import Settings
from showctl.engine.views import Views, find_viewer
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.protocol.base import DEFAULT_PORT
from showctl.protocol.commands import Refusal


def command(
    log: Path,
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="The state after this record.")] = None,
    json: Json = False,
    role: Role = None,
    live: Annotated[bool, typer.Option("--live", help="Play it back to the consoles and graphics.")] = False,
    speed: Annotated[float, typer.Option(min=0.1, max=1000, help="With --live.")] = 1,
    rig: Annotated[Path | None, typer.Option(help="With --live: play it to this rig's desks and displays.")] = None,
    port: Port = DEFAULT_PORT,
    headless: Headless = False,
) -> None:
    """Print the state that a log leads to. The log is never changed."""
    if live:
        if at is not None or json or role:
            raise Unusable("--at, --json and --role print one state, so they do not go with --live.")
        _play_back(log, speed, rig, port, headless or not has_display())
    if rig or speed != 1:
        raise Unusable("--speed and --rig go with --live.")
    reader = LogReader(log)
    show = reader.show(at)
    if reader.damage:
        print(reader.damage, file=sys.stderr)
    try:
        view = Views(show).view(find_viewer(show, role)) if role else None
    except Refusal as refusal:
        raise Unusable(str(refusal)) from None
    print_state(find_files(log, show, view.used_files()).in_view(view) if view else Views(show).summary(), json)


def _play_back(log: Path, speed: float, rig: Path | None, port: int, headless: bool) -> NoReturn:
    """Runs a controller that plays the log back. With no window to control it from, it ends with the log."""
    with TemporaryDirectory() as empty:
        settings = Settings(
            log_file=str(log),
            rig_file=rig_file(rig, Path(empty)),
            port=port,
            replay_speed=speed,
            autoplay="fast" if headless else "",
        )
        supervise(settings, () if headless else ("replay",))
