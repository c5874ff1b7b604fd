"""`showctl report`"""

from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.parts import require_utf8_paths, run_part
from showctl.content.wording import listed
from showctl.errors import Unusable
from showctl.log.report.writing import write_report

RESULTS_FILES = (".html", ".pdf", ".xlsx")


def command(
    log: Path,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="An .html, .csv, .xlsx or .jsonl file.")
    ] = None,
    results: Annotated[
        bool, typer.Option("--results", help="The client's results in place of the audit, as .html, .pdf or .xlsx.")
    ] = False,
) -> None:
    """Write a show's audit, or its results for the client. The log is never changed."""
    if results:
        out = out or log.parent / f"{log.stem}.results.html"
        if out.suffix.casefold() not in RESULTS_FILES:
            raise Unusable(f"{out} cannot hold the results. End its name with {listed(RESULTS_FILES, 'or')}.")
        require_utf8_paths(log, out)
        run_part("graphics.render.results", "--", str(log), str(out))
    out = out or log.parent / f"{log.stem}.report.html"
    for notice in write_report(log, out):
        typer.echo(notice, err=True)
    typer.echo(f"Wrote {out}.")
