"""How long a search of 200,000 questions takes, and whether the window goes on drawing while they are read.

Each time runs from a change of the search box until its results have been painted. The baseline is a scan of the same
questions' text in memory. Exits with 1 if a search, or a pause of the window, is over its budget.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QLineEdit

from benchmarks.sheets import bank, write
from consoles.launcher.draft import ShowDraft
from consoles.launcher.library import LibraryPanel, library_of
from consoles.launcher.tasks import Tasks
from consoles.style import make_application
from harness import OFF_SCREEN, scratch_folder

MAX_SEARCH_MS = 200
MAX_PAUSE_MS = 100
REPEATS = 5


def longest_pause_until(done: Callable[[], object]) -> float:
    """Runs the window's loop until `done`, and gives the longest that it went without a turn, in milliseconds."""
    loop, timer, turns = QEventLoop(), QTimer(interval=1), [perf_counter()]

    def turn() -> None:
        turns.append(perf_counter())
        if done():
            loop.quit()

    timer.timeout.connect(turn)
    timer.start()
    loop.exec()
    timer.stop()
    return 1000 * max(after - before for before, after in pairwise(turns))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=200_000)
    count = parser.parse_args().questions
    os.environ.update(OFF_SCREEN)
    with scratch_folder() as folder:
        write(folder / "bank.csv", count)
        tasks = Tasks(make_application())
        panel = LibraryPanel(ShowDraft(folder / "show.toml"), tasks)
        library, box = library_of(tasks), panel.findChild(QLineEdit)
        assert box
        panel.resize(340, 640)
        panel.show()
        longest_pause_until(lambda: library.aired)
        began = perf_counter()
        library.add_bank(folder / "bank.csv")
        pause = longest_pause_until(lambda: library.searchable and not panel.searching)
        print(
            f"Read {count:,} questions in {perf_counter() - began:.1f} s. Longest pause of the window: {pause:.0f} ms"
        )
        texts = [" ".join(map(str, row)) for row in bank(count, televised=False)]
        words = texts[-1].replace(",", "").split()[6:]
        searches = {
            "One letter": "e",
            "A word that every question has": "category",
            "A rare word": max(words, key=len),
            "Three words of the last question": " ".join(words[:3]),
            "Twelve single letters": "e t a o i n s h r d l u",
            "No match": "category zebra",
        }
        print(f"{'':<34}{'Median':>9}{'Slowest':>10}{'Scan':>10}{'Ratio':>7}")
        slowest = 0.0
        for name, text in searches.items():
            times = []
            for repeat in range(REPEATS):
                box.setText("?")
                longest_pause_until(lambda: not panel.searching)
                began = perf_counter()
                box.setText(text + " " * repeat)
                pause = max(pause, longest_pause_until(lambda: not panel.searching))
                panel.repaint()
                times.append(1000 * (perf_counter() - began))
            began, wanted = perf_counter(), text.split()
            sum(all(word in each for word in wanted) for each in map(str.casefold, texts))
            scan, slowest = 1000 * (perf_counter() - began), max(slowest, median(times))
            print(f"{name:<34}{median(times):>6.0f} ms{max(times):>7.0f} ms{scan:>7.0f} ms{median(times) / scan:>7.2f}")
        print(f"Longest pause of the window: {pause:.0f} ms")
        tasks.close()
    sys.exit(slowest > MAX_SEARCH_MS or pause > MAX_PAUSE_MS)


if __name__ == "__main__":
    main()
