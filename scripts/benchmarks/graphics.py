"""Frame times, idle load and memory of a 1080p programme on the software renderer.

The baseline is one half-transparent 1080p image blended over another, timed in the same run.
"""

import os
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable
from statistics import median, quantiles

import psutil
from PySide6.QtCore import QEventLoop, QSize, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QPainter

from graphics.art.brushes import blank
from graphics.canvas import Canvas
from graphics.output import Output
from graphics.source import ShowSource
from harness import FORMATS, OFF_SCREEN
from screens.contact_sheet import moments, play
from showctl.protocol.messages import Viewed
from showctl.protocol.outputs import Briefing, OutputSettings, SoundSettings
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

FRAME_SECONDS = 1 / 60
CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}


def milliseconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    began = clock()
    work()
    return 1000 * (clock() - began)


def baseline(clock: Callable[[], float]) -> float:
    under, over = blank(1920, 1080), blank(1920, 1080)
    over.fill(QColor(40, 80, 160, 128))
    with QPainter(under) as painter:
        return median(milliseconds(lambda: painter.drawImage(0, 0, over), clock) for _ in range(60))


def transitions(format: str, clock: Callable[[], float]) -> tuple[dict[str, list[float]], dict[str, list[float]]]:
    """Times each change of phase in a game: every frame, and the first frame alone, which paints the new art."""
    canvas = Canvas(OutputSettings(), QSize(1920, 1080))
    picture = canvas.picture
    frames, firsts = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)

    def arrive(view: View) -> None:
        picture.show(view, view.time)
        canvas.draw()

    def step() -> None:
        picture.advance(FRAME_SECONDS, picture.time + FRAME_SECONDS)
        canvas.draw()

    before = "start"
    for view in play(format, rules="tv"):
        change, before = f"{before} > {view.phase}", view.phase
        if len(firsts[change]) >= 4:
            arrive(view)
            picture.settle()
            canvas.draw()
            continue
        firsts[change].append(milliseconds(lambda: arrive(view), clock))  # noqa: B023
        frames[change].append(firsts[change][-1])
        while picture.moving:
            frames[change].append(milliseconds(step, clock))
    return frames, firsts


def run_event_loop(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def endurance(games: int) -> None:
    """Prints the memory and idle load of a whole output with its sound, as `python -m graphics` builds it."""
    source = ShowSource()
    output = Output(source, "programme")
    source.take(Briefing(Theme(), sound=SoundSettings(mute=True)))
    output.windows[0].resize(1920, 1080)
    sizes = []
    for game in range(games):
        for view in play(FORMATS[game % 2], game, rules="tv"):
            source.time = view.time
            source.take(Viewed(view))
            for seconds in (0.2, 1000):
                output.picture.advance(seconds, view.time)
                run_event_loop(0)
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    print(
        f"Memory after each of {games} games: {' '.join(f'{size:.0f}' for size in sizes)} MB (target: under 400, flat)"
    )
    source.take(Viewed(next(view for view in moments("jeopardy") if view.phase == "board")))
    run_event_loop(3)
    idle_share = milliseconds(lambda: run_event_loop(4), time.process_time) / 4000
    print(f"Still picture: {idle_share:.2%} of a core (target: under 5%)")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu leaves out waiting on a busy machine.")
    parser.add_argument("--only", choices=("frames", "endurance"))
    parser.add_argument("--games", type=int, default=10, help="How many to play while memory is watched.")
    arguments = parser.parse_args()
    os.environ.update(OFF_SCREEN)
    _application = QGuiApplication([])
    if arguments.only != "frames":
        endurance(arguments.games)
    if arguments.only == "endurance":
        return
    clock = CLOCKS[arguments.clock]
    blend = baseline(clock)
    print(f"Baseline: {blend:.2f} ms. Targets: 12 ms at the median, 25 ms at p95.")
    for format in FORMATS:
        frames, firsts = transitions(format, clock)
        print(f"\n{format + ', heaviest first':34} frames  median     p95   first  median/baseline")
        animated = [change for change in frames if len(frames[change]) >= 20]
        for change in sorted(animated, key=lambda change: -median(frames[change]))[:8]:
            middle, high = median(frames[change]), quantiles(frames[change], n=20, method="inclusive")[-1]
            times = f"{middle:7.1f} {high:7.1f} {median(firsts[change]):7.1f}"
            print(f"{change:34} {len(frames[change]):6} {times} {middle / blend:7.1f}")
        worst = max(quantiles(frames[change], n=20, method="inclusive")[-1] for change in animated)
        print(f"Highest p95 of any change: {worst:.1f} ms")
        if buzzes := firsts.get("armed > responding"):
            print(f"A buzz, from its view to its frame: {median(buzzes):.1f} ms")


if __name__ == "__main__":
    main()
