"""`showctl report`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.log.report.writing import write_report


def command(
    log: Path,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="An .html, .csv, .xlsx or .jsonl file.")
    ] = None,
) -> None:
    """Write a show's results and audit. The log is never changed."""
    out = out or log.parent / f"{log.stem}.report.html"
    for notice in write_report(log, out):
        typer.echo(notice, err=True)
    typer.echo(f"Wrote {out}.")
