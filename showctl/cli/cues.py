"""`showctl cues`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.run import Rig, rig_file
from showctl.content.files import write_bytes
from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import load_show
from showctl.devices.osc.checks import rig_problems
from showctl.devices.osc.cue_sheet import CueSheet
from showctl.errors import Unusable


def command(
    show: Annotated[Path, typer.Argument(help="A show file, or its folder.")],
    rig: Rig = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A .csv or .html file. By default, both.")
    ] = None,
) -> None:
    """Write the cue sheet for the lighting operator."""
    if out and out.suffix.casefold() not in (".csv", ".html", ".htm"):
        raise Unusable(f"{out} cannot hold the cue sheet. End its name with .csv or .html.")
    plan = load_show(show)
    source = Path(plan.source)
    rig_path = Path(rig_file(rig, source.parent))
    sheet = CueSheet(plan, load_rig(rig_path))
    for problem in rig_problems(rig_path, plan):
        typer.echo(f"{problem.level}: {problem.message}", err=True)
    for path in [out] if out else [source.with_suffix(".cues.csv"), source.with_suffix(".cues.html")]:
        if old := write_bytes(path, sheet.csv() if path.suffix.casefold() == ".csv" else sheet.html()):
            typer.echo(f"The earlier sheet is now {old}.")
        typer.echo(f"Wrote {path}.")
