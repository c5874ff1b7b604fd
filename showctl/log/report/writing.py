"""Writes a log's report in the kind of file that its name asks for."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from showctl.client.jobs import Progress, ignore_progress
from showctl.content.files import write_bytes
from showctl.content.wording import listed
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.report.exports import as_csv, as_json_lines, as_workbook
from showctl.log.report.journal import Journal
from showctl.log.report.page import as_page
from showctl.log.report.results import results_of

READING_SHARE = 0.6
RECORDS_PER_PROGRESS = 50
WRITERS = {".html": as_page, ".csv": as_csv, ".xlsx": as_workbook, ".jsonl": as_json_lines}


def write_report(log: Path, out: Path, progress: Progress = ignore_progress) -> list[str]:
    """Returns what its reader should be told."""
    writer = WRITERS.get(out.suffix.casefold())
    if writer is None:
        raise Unusable(f"{out} cannot hold a report. End its name with {listed(WRITERS, 'or')}.")
    journal = read_for_report(log, [out], progress)
    progress(READING_SHARE, f"Making {out.name}")
    return save_reports(journal, {out: writer(results_of(journal))})


def read_for_report(log: Path, targets: Iterable[Path], progress: Progress) -> Journal:
    """Reading takes the first `READING_SHARE` of the progress."""
    reader, journal = LogReader(log), Journal()
    records = sum(1 for _ in reader.rows())
    for out in targets:
        if out.exists() and out.samefile(log):
            raise Unusable(f"{out} is the log itself. Give the report another name.")
    for record, show in reader.shows():
        journal.add(record, show)
        if record.seq % RECORDS_PER_PROGRESS == 1:
            progress(READING_SHARE * min(record.seq / records, 1), "Reading the log")
    journal.damage = reader.damage
    return journal


def save_reports(journal: Journal, files: Mapping[Path, bytes]) -> list[str]:
    """Returns what their reader should be told."""
    moved = {out: write_bytes(out, data) for out, data in files.items()}
    notices = [f"The earlier {out.name} is now {old}." for out, old in moved.items() if old]
    return [journal.damage, *notices] if journal.damage else notices
