"""`showctl cards`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.content.cards import write_cards
from showctl.content.shows.show import SHOW_NAME, load_show
from showctl.engine.show import Show
from showctl.errors import Unusable
from showctl.log.reader import LogReader


def command(
    show: Annotated[Path, typer.Argument(help="A show file, or its folder.")],
    out: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The .html file to write.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Print for a new run, even if one is unfinished.")] = False,
) -> None:
    """Write the host's cue cards, an answer key and a score sheet, ready to print."""
    show = (show / SHOW_NAME if show.is_dir() else show).absolute()
    run = None if fresh else _unfinished_run(show.with_name(f"{show.stem}.showlog"))
    out = out or show.with_suffix(".cards.html")
    for notice in write_cards(run.plan if run else load_show(show), out, run):
        typer.echo(notice)
    typer.echo(f"Wrote {out}. Open it in a browser, and print it.")


def _unfinished_run(log: Path) -> Show | None:
    """The one that `showctl run` would resume."""
    if not log.exists():
        return None
    reader = LogReader(log)
    try:
        run = reader.show()
    except Unusable as error:
        typer.echo(f"{error} The cards are for a new run.", err=True)
        return None
    if run.ended:
        return None
    if reader.damage:
        typer.echo(reader.damage, err=True)
    typer.echo(f"These cards are for the unfinished run in {log.name}, with its scores. For a new run, add --fresh.")
    return run
