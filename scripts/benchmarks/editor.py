"""How long a full show takes to open in the launcher, and a keystroke to be painted in its preview.

A show is open when its board and its preview have been painted. Its baseline is reading its sheets alone. A keystroke's
time runs from the key until the preview has been painted, while saving and checking go on as usual. Its baseline is the
whole window painted again with nothing changed. Exits with 1 if a figure is over its budget.
"""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.library import MAX_PAUSE_MS, longest_pause_until
from consoles.launcher.draft import ShowDraft
from consoles.launcher.questions.workspace import Workspace
from consoles.launcher.window import Launcher
from consoles.style import make_application
from harness import OFF_SCREEN, free_port, scratch_folder
from showctl.offline import PILES, Spot, add_media, load_show, prepare_game, write_show

MAX_KEYSTROKE_MS, MAX_OPENING_MS = 50, 1000
SECONDS_BETWEEN_KEYS, SECONDS_AFTER_COMMA = 0.08, 0.8
"""A fast typist, whose pauses are long enough for a save to begin."""
CLUE = "In 1610, Galileo took this planet's rings for two large moons, and was puzzled, later, when they vanished"
PICTURE = Path(__file__).parents[2] / "docs/images/graphics-themes.jpg"


def full_show(folder: Path, first: str, second: str) -> Path:
    show = write_show(folder, format=first, rules="tv")
    ShowDraft(show).add_game(prepare_game(show, second, "tv", sample=True).keys)
    return show


def open_show(window: Launcher, show: Path) -> tuple[Workspace, float]:
    def opened() -> Workspace | None:
        shown = (each for each in window.findChildren(Workspace) if each.isVisible())
        return next((each for each in shown if each.side.preview.programme.drawn), None)

    window.go_home()
    began = perf_counter()
    window.open(show)
    longest_pause_until(opened)
    workspace = opened()
    assert workspace
    return workspace, 1000 * (perf_counter() - began)


def type_clue(workspace: Workspace) -> tuple[list[float], float]:
    """Each keystroke's time, and the longest pause of the window between them."""
    programme, box = workspace.side.preview.programme, workspace.side.question.boxes["clue"]
    box.begin()
    box.selectAll()
    times, pause = [], 0.0
    for length, letter in enumerate(CLUE, 1):
        began = perf_counter()
        QTest.keyClicks(box, letter)
        while programme.drawn is not programme.view:
            QApplication.processEvents()
        times.append(1000 * (perf_counter() - began))
        card = programme.drawn and programme.drawn.stage.card
        assert card and card.text == CLUE[:length].strip(), "The keystroke was not painted."
        due = began + (SECONDS_AFTER_COMMA if letter == "," else SECONDS_BETWEEN_KEYS)
        pause = max(pause, longest_pause_until(partial(lambda due: perf_counter() > due, due)))
    return times, pause


def milliseconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return 1000 * (perf_counter() - began)


def main() -> None:
    os.environ.update(OFF_SCREEN)
    with scratch_folder() as folder:
        cases = {
            "Jeopardy! clue": (full_show(folder / "1", "jeopardy", "fifth-grader"), Spot(0, 2, 2)),
            "With a picture and choices": (full_show(folder / "2", "jeopardy", "fifth-grader"), Spot(0, 2, 2)),
            "5th Grader question": (full_show(folder / "3", "fifth-grader", "jeopardy"), Spot(PILES, 2, 0)),
        }
        make_application()
        window, over = Launcher(free_port()), False
        window.resize(1440, 860)
        window.show()
        print(f"{'':<28}{'open':>9}{'ratio':>7}{'keystroke':>11}{'95%':>10}{'ratio':>7}{'pause':>10}")
        for name, (show, spot) in cases.items():
            workspace, opening = open_show(window, show)
            if "picture" in name:
                fields = {"media": add_media(PICTURE, show.parent), "choices": ("Mars", "Saturn", "Venus", "Neptune")}
                workspace.game.change(workspace.game.document.edit(spot, **fields), spot)
            workspace.go_to(spot)
            times, pause = type_clue(workspace)
            reading = median(milliseconds(partial(load_show, show)) for _ in range(5))
            painting, key = median(milliseconds(window.repaint) for _ in range(20)), median(times)
            print(
                f"{name:<28}{opening:>6.0f} ms{opening / reading:>7.1f}{key:>8.1f} ms"
                f"{quantiles(times, n=20)[-1]:>7.1f} ms{key / painting:>7.1f}{pause:>7.0f} ms"
            )
            over |= key > MAX_KEYSTROKE_MS or opening > MAX_OPENING_MS or pause > MAX_PAUSE_MS
        window.close()
    sys.exit(over)


if __name__ == "__main__":
    main()
