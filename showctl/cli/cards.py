"""`showctl cards`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.content.cards import write_cards
from showctl.content.shows.show import load_show


def command(
    show: Annotated[Path, typer.Argument(help="A show file, or its folder.")],
    out: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The .html file to write.")] = None,
) -> None:
    """Write the host's cue cards, an answer key and a score sheet, ready to print."""
    plan = load_show(show)
    out = out or Path(plan.source).with_suffix(".cards.html")
    if old := write_cards(plan, out):
        typer.echo(f"The earlier cards are now {old}.")
    typer.echo(f"Wrote {out}. Open it in a browser, and print it.")
