"""`showctl check`"""

import sys
from pathlib import Path
from typing import Annotated, get_args

import typer
from rich.console import Console

from showctl.cli.options import Json
from showctl.content.checks import printout
from showctl.content.checks.check import check_sheet, check_show, is_show
from showctl.content.sheets.answer_keys import AnswerKey
from showctl.content.sheets.header import read_mapping
from showctl.content.wording import quoted, suggestion
from showctl.errors import Unusable

Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=COLUMN", help="Name a sheet's column by header or letter: clue=C."),
]
Encoding = Annotated[str | None, typer.Option(help="For a text sheet that is not UTF-8, UTF-16 or cp1252.")]
Key = Annotated[
    str | None,
    typer.Option("--answer-key", metavar="from-0|from-1|text", help="How a sheet says which choice is right."),
]


def read_as(columns: list[str] | None, encoding: str | None, answer_key: str | None) -> dict[str, object]:
    if answer_key not in (None, *get_args(AnswerKey)):
        raise Unusable(f"--answer-key cannot be {quoted(answer_key)}. {suggestion(answer_key, get_args(AnswerKey))}")
    return {"encoding": encoding, "columns": read_mapping(columns or ()), "answer_key": answer_key}


def command(
    path: Annotated[Path, typer.Argument(metavar="SHOW|SHEET", help="A show file, its folder, or a question file.")],
    as_json: Json = False,
    rig: Annotated[Path | None, typer.Option(help="Check this rig, and not rig.toml beside the show.")] = None,
    columns: Columns = None,
    encoding: Encoding = None,
    answer_key: Key = None,
) -> None:
    """List every problem, and print the boards as they will be played."""
    for named in (path, rig):
        if named and not named.exists():
            raise Unusable(f"There is no file {named}. Check its name and folder.")
    if not is_show(path):
        report = check_sheet(path, **read_as(columns, encoding, answer_key))
    elif columns or encoding or answer_key:
        raise Unusable(
            "--column, --encoding and --answer-key are for a sheet. "
            "In a show file, set `columns`, `encoding` and `answer_key`."
        )
    else:
        report = check_show(path, rig)
    if as_json:
        sys.stdout.writelines(report.json_parts())
    else:
        page, messages = Console(), Console(stderr=True, soft_wrap=True)
        for board in printout.boards(report):
            page.print(board)
        if report.plan and report.plan.cues_running_order:
            page.out(printout.running_order_line(report.plan), highlight=False)
        for sheet in report.sheets:
            page.out(printout.reading_line(sheet), highlight=False)
        for line in printout.problem_lines(report.problems):
            messages.print(line)
        page.out(printout.verdict(report), highlight=False)
    if report.errors:
        raise typer.Exit(1)
