"""Logs to report on, and their reports as data."""

import json

from showctl.log.report.writing import write_report
from showctl.log.rows import to_row
from showctl.log.store import create_log


def log_of(game, folder):
    path = folder / "show.showlog"
    create_log(path, [to_row(record, game.show.plan) for record in game.records])
    return path


def report_of(game, folder, suffix):
    out = folder / f"report{suffix}"
    write_report(log_of(game, folder), out)
    return out


def rows_of(game, folder):
    return rows_of_log(log_of(game, folder), folder)


def rows_of_log(log, folder):
    """A function from a kind, and column names, to those columns of the rows of that kind."""
    write_report(log, out := folder / "report.jsonl")
    rows = [json.loads(line) for line in out.read_text().splitlines()]

    def pick(kind, *names):
        return [tuple(row.get(name) for name in names) for row in rows if row["kind"] == kind]

    return pick
