"""How long a change to a question takes to be painted in the launcher's preview.

Each time runs from the changed question being handed to the preview until its widget has been painted. The baseline is
the same widget painted again with nothing changed. Exits with 1 if a median is over its budget.
"""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from msgspec import structs
from PySide6.QtWidgets import QApplication

from consoles.launcher.draft import ShowDraft
from consoles.launcher.preview import QuestionPreview
from consoles.launcher.running import RunningShow
from consoles.launcher.tasks import Tasks
from consoles.style import make_application
from harness import OFF_SCREEN, free_port, scratch_folder, write_show
from showctl.offline import Question
from showctl.protocol.panels import Media

MAX_MEDIAN_MS = 50
CLUE = "In 1610 Galileo took this planet's rings for two large moons, and was puzzled when they later vanished"
PICTURE = Media(str(Path(__file__).parents[2] / "docs/images/graphics-themes.jpg"), "picture")
CASES = {
    "Jeopardy! clue": ("jeopardy", Question("", "Saturn", round=1), "1 C3"),
    "With a picture and choices": (
        "jeopardy",
        Question("", "Saturn", round=1, media=PICTURE, choices=("Mars", "Saturn", "Venus", "Neptune")),
        "1 C3",
    ),
    "5th Grader question": ("fifth-grader", Question("", "Saturn", grade=3), ""),
}


def milliseconds(change: Callable[[], object]) -> float:
    began = perf_counter()
    change()
    QApplication.processEvents()
    return 1000 * (perf_counter() - began)


def measure(preview: QuestionPreview, question: Question, slot: str) -> tuple[list[float], float]:
    """Each keystroke's time, and the baseline."""
    preview.resize(640, 410)
    preview.show()
    preview.show_question(0, question, slot)
    while preview.programme.drawn is None:
        QApplication.processEvents()
    times = []
    for length in range(1, len(CLUE) + 1):
        times.append(
            milliseconds(partial(preview.show_question, 0, structs.replace(question, clue=CLUE[:length]), slot))
        )
        card = preview.programme.drawn.stage.card
        assert card and card.text == CLUE[:length], "The keystroke was not painted."
    return times, median(milliseconds(preview.programme.update) for _ in range(50))


def main() -> None:
    os.environ.update(OFF_SCREEN)
    application, medians = make_application(), []
    print(f"{'':<28}{'median':>9}{'95%':>9}{'baseline':>10}{'ratio':>7}")
    for name, (format, question, slot) in CASES.items():
        with scratch_folder() as folder:
            draft = ShowDraft(write_show(folder, format, rules="tv"))
            preview = QuestionPreview(draft, Tasks(application), RunningShow(application, free_port()))
            times, baseline = measure(preview, question, slot)
            preview.close()
        medians.append(middle := median(times))
        slow = quantiles(times, n=20)[-1]
        print(f"{name:<28}{middle:>6.1f} ms{slow:>6.1f} ms{baseline:>7.1f} ms{middle / baseline:>7.1f}")
    sys.exit(max(medians) > MAX_MEDIAN_MS)


if __name__ == "__main__":
    main()
