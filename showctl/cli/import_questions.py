"""`showctl import`"""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from showctl.cli.check import Columns, Encoding, Key, read_as
from showctl.content.checks import printout
from showctl.content.importers.importing import import_questions


def command(
    file: Annotated[Path, typer.Argument(help="A question file from another tool.")],
    out: Annotated[Path, typer.Option("--output", "-o", metavar="SHEET", help="The .xlsx, .csv or .tsv to write.")],
    show: Annotated[str | None, typer.Option(help="Keep one show of a bank, by its number.")] = None,
    category: Annotated[list[str] | None, typer.Option(help="Keep this category. Repeat it for more.")] = None,
    seed: Annotated[int | None, typer.Option(help="Draw one game. The same seed draws the same game.")] = None,
    columns: Columns = None,
    encoding: Encoding = None,
    answer_key: Key = None,
) -> None:
    """Rewrite another tool's question file as a question sheet."""
    result = import_questions(
        file, out, show=show, categories=category or (), seed=seed, **read_as(columns, encoding, answer_key)
    )
    messages = Console(stderr=True, soft_wrap=True)
    for problem in printout.problem_lines(result.source.problems):
        messages.print(problem)
    for line in printout.import_lines(result, str(out)):
        typer.echo(line)
