"""`showctl new`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.content.shows.template import SHEET_NAME, write_show


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to write them. It is created if it does not exist.")
    ],
    format_name: Annotated[str, typer.Option("--format", help="jeopardy or fifth-grader.")] = "jeopardy",
    rules: Annotated[str | None, typer.Option(help="home (the default) or tv.")] = None,
    crowd: Annotated[bool, typer.Option("--crowd", help="Let the whole room play along on phones.")] = False,
) -> None:
    """Write a show, a rig and a question sheet that run as they are."""
    show = write_show(folder, format=format_name, rules=rules, crowd=crowd)
    named = f'"{show}"' if " " in str(show) else show
    typer.echo(f"Name your players in {show}, and type your questions over those in {folder / SHEET_NAME}.")
    typer.echo("Or run `showctl`, and do both in the launcher.")
    typer.echo(f"Then:\n  showctl check {named}\n  showctl run {named}{' --lan' if crowd else ''}")
