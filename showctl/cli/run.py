"""`showctl run`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.options import Crowd, Headless, Lan, Port
from showctl.cli.parts import has_display
from showctl.cli.supervisor import supervise
from showctl.controller.settings import Settings
from showctl.errors import Unusable
from showctl.log.opening import has_log
from showctl.log.rescue import Rescue
from showctl.protocol.base import DEFAULT_PORT

CONSOLES = ("producer", "host", "scorekeeper")
Rig = Annotated[Path | None, typer.Option(help="What is plugged in. By default, rig.toml beside the show.")]


def rig_file(rig: Path | None, folder: Path) -> str:
    if rig and not rig.is_file():
        raise Unusable(f"{rig}: there is no such rig.")
    return str((rig or folder / "rig.toml").absolute())


def consoles_for(headless: bool) -> tuple[str, ...]:
    if not (headless or has_display()):
        raise Unusable("There is no display to open the windows on. Add --headless to run without them.")
    return () if headless else CONSOLES


def command(
    show: Path,
    rig: Rig = None,
    log: Annotated[Path | None, typer.Option(help="Resumed if it exists. By default, named after the show.")] = None,
    port: Port = DEFAULT_PORT,
    headless: Headless = False,
    lan: Lan = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Set the old log aside and start again.")] = False,
    rehearsal: Annotated[bool, typer.Option("--rehearsal", help="Simulate the players, in a log of its own.")] = False,
    crowd: Crowd = 0,
) -> None:
    """Run a show, or resume it from its log."""
    if crowd and not rehearsal:
        raise Unusable("Only a rehearsal can have simulated guests: add --rehearsal.")
    show = show / "show.toml" if show.is_dir() else show
    if show.suffix.casefold() == ".zip":
        raise Unusable(f"{show} is a pack. Open it in the launcher, or unzip it and name its folder.")
    if show.suffix == ".showlog":
        log = show
    default_log = show.with_name(f"{show.stem}-rehearsal.showlog" if rehearsal else f"{show.stem}.showlog")
    if not (show.exists() or has_log(Rescue(log or default_log))):
        raise Unusable(f"{show}: there is no such show. 'showctl new' writes one.")
    settings = Settings(
        show_file=str(show),
        log_file=str(log or default_log),
        rig_file=rig_file(rig, show.parent),
        port=port,
        lan=lan,
        fresh=fresh or (rehearsal and log is None),
        keep_ended=log is not None,
        rehearsal=rehearsal,
        simulated_guests=crowd,
    )
    supervise(settings, consoles_for(headless))
