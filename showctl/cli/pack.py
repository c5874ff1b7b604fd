"""`showctl pack`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.run import Rig, rig_file
from showctl.content.packs.packing import write_pack


def command(
    show: Annotated[Path, typer.Argument(help="A show file, or its folder.")],
    out: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The .zip file to write.")],
    rig: Rig = None,
) -> None:
    """Put a show and all its files in one file for the venue, without logs, passcodes or keys."""
    packed = write_pack(show, out, Path(rig_file(rig, show if show.is_dir() else show.parent)))
    for warning in packed.warnings:
        typer.echo(f"warning: {warning}", err=True)
    typer.echo(packed.summary)
