"""`showctl cards`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.options import Port
from showctl.cli.run import Rig, rig_file
from showctl.content.cards import write_cards
from showctl.content.shows.show import SHOW_NAME, load_show
from showctl.crowd_cards import write_table_cards
from showctl.engine.show import Show
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.protocol.base import DEFAULT_PORT


def command(
    show: Annotated[Path, typer.Argument(help="A show file, or its folder.")],
    out: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The .html file to write.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Print for a new run, even if one is unfinished.")] = False,
    tables: Annotated[bool, typer.Option("--tables", help="Write the crowd's table cards instead.")] = False,
    rig: Rig = None,
    port: Port = DEFAULT_PORT,
) -> None:
    """Write the host's cue cards, an answer key and a score sheet, ready to print."""
    show = (show / SHOW_NAME if show.is_dir() else show).absolute()
    run = None if fresh else _unfinished_run(show.with_name(f"{show.stem}.showlog"))
    plan, out = (
        run.plan if run else load_show(show),
        out or show.with_suffix(".tables.html" if tables else ".cards.html"),
    )
    if tables:
        notices = write_table_cards(plan, Path(rig_file(rig, show.parent)), port, out)
    else:
        notices = write_cards(plan, out, run)
    for notice in notices:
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
