"""Logs to report on, and their reports as data."""

import json

from showctl.log.report.for_client.model import PictureReaders
from showctl.log.report.for_client.summary import client_results
from showctl.log.report.journal import read_journal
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


def results_of_log(log):
    """The client's, without pictures."""
    journal = read_journal(log)
    return client_results(journal, journal.show.plan.theme, PictureReaders(lambda path: None, lambda path: None))


def check_against_audit(results, rows):
    """The client's results have the audit's standings, and each chart ends on them. `rows` is from `rows_of_log`."""
    standings = rows("standing", "game", "place", "score", "right_responses", "winner", "player")
    # The crowd's leaderboards follow the games, and have no moments.
    for number, game in enumerate((each for each in results.games if each.moments), 1):
        audited = [row[1:] for row in standings if row[0] == number]
        assert [(row.place, row.score, row.right, row.winner) for row in game.rows] == [row[:4] for row in audited]
        assert all(row.person.name in (each[4], "Former player") for row, each in zip(game.rows, audited, strict=True))
        has_no_seats = [moment.scores for moment in game.moments] == [{}]
        assert has_no_seats or game.moments[-1].scores == {row.person.id: row.score for row in game.rows}
    if results.overall:
        assert [(row.place, row.score) for row in results.overall] == rows("overall", "place", "score")


def rows_of(game, folder):
    return rows_of_log(log_of(game, folder), folder)


def rows_of_log(log, folder):
    """A function from a kind, and column names, to those columns of the rows of that kind."""
    write_report(log, out := folder / "report.jsonl")
    rows = [json.loads(line) for line in out.read_text().splitlines()]

    def pick(kind, *names):
        return [tuple(row.get(name) for name in names) for row in rows if row["kind"] == kind]

    return pick
