"""Writes a log's report in the kind of file that its name asks for."""

from pathlib import Path

from showctl.content.files import write_bytes
from showctl.content.wording import listed
from showctl.errors import Unusable
from showctl.log.report.exports import as_csv, as_json_lines, as_workbook
from showctl.log.report.journal import read_journal
from showctl.log.report.page import as_page
from showctl.log.report.results import results_of

WRITERS = {".html": as_page, ".csv": as_csv, ".xlsx": as_workbook, ".jsonl": as_json_lines}


def write_report(log: Path, out: Path) -> list[str]:
    """Returns what its reader should be told."""
    writer = WRITERS.get(out.suffix.casefold())
    if writer is None:
        raise Unusable(f"{out} cannot hold a report. End its name with {listed(WRITERS, 'or')}.")
    journal = read_journal(log)
    if out.exists() and out.samefile(log):
        raise Unusable(f"{out} is the log itself. Give the report another name.")
    old = write_bytes(out, writer(results_of(journal)))
    return [notice for notice in (journal.damage, old and f"The earlier {out.name} is now {old}.") if notice]
