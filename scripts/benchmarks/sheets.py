"""How long a large question bank takes to load, and in how much memory.

Each load runs in a process of its own. Its baseline is the library alone, splitting the same file into cells.
Exits with 1 if a bank is over its budget, or if cost grows faster than size.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random

import psutil
from openpyxl import Workbook
from python_calamine import CalamineWorkbook

from showctl.content.importers.question_file import read_sheet

MAX_LOAD_SECONDS = 5
MAX_PEAK_MEGABYTES = 500
MAX_ROW_COST_RATIO = 1.5
"""What a row of the larger bank may cost, against a row of the smaller."""
OUR_HEADER = ["round", "category", "value", "clue", "response"]
TELEVISED_HEADER = ["Show Number", " Air Date", " Round", " Category", " Value", " Question", " Answer"]
ROUND_NAMES = {1: "Jeopardy!", 2: "Double Jeopardy!"}


def bank(count: int, televised: bool) -> Iterator[list[str | int]]:
    chance = Random(1)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 9))) for _ in range(5000)] + ["café", "“so”"]
    yield [*(TELEVISED_HEADER if televised else OUR_HEADER)]
    for index in range(count):
        show, round_, row, column = index // 60, index // 30 % 2 + 1, index // 6 % 5 + 1, index % 6
        category, value = f"Category {show} {round_} {column}", 200 * row * round_
        clue, response = ", ".join(chance.choices(words, k=14)), " ".join(chance.choices(words, k=2))
        if not televised:
            yield [round_, category, value, clue, response]
            continue
        if index % 20 == 0:
            value, clue = value + 100, f'<a href="https://example.org/{index}.jpg">This</a> {clue}'
        yield [show, "2001-02-03", ROUND_NAMES[round_], category, f"${value:,}", clue, response]


def write(path: Path, count: int) -> None:
    rows = bank(count, televised=path.stem == "televised")
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = Workbook(write_only=True)
    tab = book.create_sheet()
    for row in rows:
        tab.append(row)
    book.save(path)


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return float(psutil.Process().memory_info().peak_wset) / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if psutil.MACOS else 1024) / 1e6


def measure(path: Path) -> None:
    began, worked = time.perf_counter(), time.process_time()
    count = len(read_sheet(path).questions)
    seconds, work, peak = time.perf_counter() - began, time.process_time() - worked, peak_megabytes()
    worked = time.process_time()
    if path.suffix == ".csv":
        with path.open(encoding="utf-8", newline="") as file:
            list(csv.reader(file))
    else:
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    print(json.dumps([count, seconds, work, time.process_time() - worked, peak]))


def compare(largest: int) -> bool:
    """Prints the figures for each kind of file at two sizes, and says whether any missed its budget."""
    print(f"{'file':<14}{'rows':>9}{'MB':>6}{'wall s':>8}{'CPU s':>7}{'x baseline':>12}{'peak MB':>9}")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for name in ("ours.csv", "televised.csv", "ours.xlsx"):
            path, costs = Path(folder, name), []
            for rows in (largest // 4, largest):
                write(path, rows)
                count, seconds, work, baseline, peak = json.loads(
                    subprocess.check_output([sys.executable, "-m", "benchmarks.sheets", "--measure", path])
                )
                size = path.stat().st_size / 1e6
                print(
                    f"{name:<14}{count:>9,}{size:>6.0f}{seconds:>8.2f}{work:>7.2f}{work / baseline:>12.1f}{peak:>9.0f}"
                )
                missed |= count != rows or work > MAX_LOAD_SECONDS or peak > MAX_PEAK_MEGABYTES
                costs.append(work / rows)
            print(f"  a row of the larger bank costs {costs[1] / costs[0]:.2f} times one of the smaller")
            missed |= costs[1] / costs[0] > MAX_ROW_COST_RATIO
    return missed


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=200_000, help="in the larger bank; the smaller has a quarter")
    parser.add_argument("--measure", type=Path, help=SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.measure)
    else:
        sys.exit(compare(arguments.rows))


if __name__ == "__main__":
    main()
