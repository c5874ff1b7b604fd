"""The process that writes an audit for the launcher. Its arguments are the log, and the file to write."""

import sys
from pathlib import Path

from showctl.client.jobs import run_job, tell_progress
from showctl.log.report.writing import write_report

if __name__ == "__main__":
    run_job(lambda: print(*write_report(Path(sys.argv[1]), Path(sys.argv[2]), tell_progress), sep="\n"))
