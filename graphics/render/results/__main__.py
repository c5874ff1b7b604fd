"""The process that `showctl report --results` and the launcher start."""

import argparse
import sys
from pathlib import Path

from graphics.render.process import run_without_display
from showctl.client.jobs import PROGRESS_FLAG, ignore_progress, tell_progress


def main() -> None:
    from graphics.render.results.job import write_results  # Slow, so it comes after a cancel can be heard.

    parser = argparse.ArgumentParser()
    parser.add_argument(PROGRESS_FLAG, action="store_true")
    parser.add_argument("log", type=Path)
    parser.add_argument("targets", type=Path, nargs="+")
    given = parser.parse_args()
    for notice in write_results(given.log, given.targets, tell_progress if given.progress else ignore_progress):
        print(notice, file=sys.stderr)
    for target in given.targets:
        print(f"Wrote {target}.")


if __name__ == "__main__":
    run_without_display(main)
