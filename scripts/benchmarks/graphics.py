"""Frame times, delays and memory of a 1080p programme on the software renderer, through a whole evening in real time.

The display is the one that `python -m graphics` builds. The evening runs at several times a host's pace: the first
change of each kind plays to its end, and later ones are cut short by the next. The baseline is one half-transparent
1080p image blended over another, timed in the same run.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from statistics import median, quantiles
from threading import Event, Thread
from time import perf_counter, process_time
from typing import NamedTuple

import msgspec
import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QPainter

from benchmarks.frame_meter import Frame, FrameMeter
from graphics.art.brushes import blank
from graphics.garbage import collect_on_main_thread
from graphics.memory import return_large_blocks_at_once
from graphics.output import Output
from graphics.source import ShowSource
from graphics.window import PictureWindow, choose_renderer
from harness import OFF_SCREEN, scratch_folder
from showctl.protocol.base import Message
from showctl.protocol.codec import decode_for_client
from showctl.protocol.messages import Viewed
from showctl.protocol.views import View

TARGET_MS, TARGET_MB = 33, 400
SHORT_STAY, LONG_STAY, SLIDE_STAY, MEDIA_STAY = 0.3, 1.2, 2.0, 6.5
"""Seconds on air."""
START_UP_SECONDS = 3
BUZZ = "armed > responding"
LISTED = 8


class Delay(NamedTuple):
    name: str
    milliseconds: float
    """From a view's arrival until the first frame that shows it."""


class RunningSource(ShowSource):
    """Its clock runs on from each view's time."""

    def __init__(self) -> None:
        super().__init__()
        self._since = perf_counter()

    def show_time(self) -> float:
        return self.time + perf_counter() - self._since

    def set_clock(self, time: float) -> None:
        self.time, self._since = time, perf_counter()


class PeakMemory(Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.megabytes, self.stopped = 0.0, Event()
        self.start()

    def run(self) -> None:
        while not self.stopped.wait(0.1):
            self.megabytes = max(self.megabytes, megabytes_now())


def megabytes_now() -> float:
    return psutil.Process().memory_info().rss / 1e6


def baseline() -> float:
    under, over = blank(1920, 1080), blank(1920, 1080)
    over.fill(QColor(40, 80, 160, 128))
    times = []
    with QPainter(under) as painter:
        for _ in range(60):
            began = perf_counter()
            painter.drawImage(0, 0, over)
            times.append(1000 * (perf_counter() - began))
    return median(times)


def decoded(frame: bytes) -> Message:
    message = decode_for_client(frame)
    assert message
    return message


def scene_name(view: View | None) -> str:
    if view is None:
        return "start"
    return f"slide {view.slide.name or view.slide.kind}" if view.slide else view.phase


def play(feed: Iterable[bytes], source: RunningSource, window: PictureWindow, meter: FrameMeter) -> list[Delay]:
    delays: dict[str, list[Delay]] = {}
    picture = window.picture
    for frame in feed:
        arrived, message = perf_counter(), decoded(frame)
        if not isinstance(message, Viewed):
            source.take(message)
            continue
        view = message.view
        meter.name = name = f"{scene_name(source.view)} > {scene_name(view)}"
        source.set_clock(view.time)
        source.take(message)
        meter.run_until(lambda: picture.pending is None)
        meter.run_to_next_frame()
        delays.setdefault(name, []).append(Delay(name, 1000 * (perf_counter() - arrived)))
        if len(delays[name]) > 1:
            meter.run_for(SHORT_STAY)
            continue
        meter.run_for((MEDIA_STAY if view.slide.media else SLIDE_STAY) if view.slide else LONG_STAY)
        meter.run_until(lambda: not picture.moving or (view.slide and view.slide.media))  # noqa: B023
    return [delay for each in delays.values() for delay in each]


def idle_share() -> float:
    """The share of a core that a still picture takes."""
    loop, began = QEventLoop(), process_time()
    QTimer.singleShot(4000, loop.quit)
    loop.exec()
    return (process_time() - began) / 4


def print_frames(frames: list[Frame], blend: float) -> None:
    print(f"\n{f'{len(frames)} frames, in ms':34}  median     p95     p99   worst  baselines  over {TARGET_MS} ms")
    for label, times in (
        ("Main thread's CPU time", [frame.cpu for frame in frames]),
        ("Wall time, with every wait", [frame.wall for frame in frames]),
        ("From frame to frame (16.7 is due)", [frame.gap for frame in frames]),
    ):
        cuts = quantiles(times, n=100)
        row = " ".join(f"{each:7.1f}" for each in (median(times), cuts[94], cuts[98], max(times)))
        print(f"{label:34} {row} {max(times) / blend:10.1f} {sum(each > TARGET_MS for each in times):11}")
    for measure in ("cpu", "wall"):
        ranked = sorted(frames, key=lambda frame: getattr(frame, measure), reverse=True)
        print(f"\n{f'Worst frames by {measure}':50}     cpu    wall")
        for name in list(dict.fromkeys(frame.name for frame in ranked))[:LISTED]:
            worst = next(frame for frame in ranked if frame.name == name)
            print(f"{name:50} {worst.cpu:7.1f} {worst.wall:7.1f}")


def print_delays(delays: list[Delay]) -> None:
    print("\nFrom a view's arrival to its first frame, in ms. Meanwhile the scene before stays on air.")
    for label, chosen in (("changes", delays), ("buzzes", [each for each in delays if each.name == BUZZ])):
        times = [each.milliseconds for each in chosen]
        high = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{len(times)} {label}: median {median(times):.1f}, p95 {high:.1f}, longest {max(times):.1f}")
    for delay in sorted(delays, key=lambda each: -each.milliseconds)[:LISTED]:
        print(f"{delay.name:50} {delay.milliseconds:7.1f}")


def measure(feed: list[bytes], evenings: int) -> None:
    blend, memory, source = baseline(), PeakMemory(), RunningSource()
    opened, output = perf_counter(), Output(source, "programme")
    source.take(decoded(feed[0]))
    window = output.windows[0]
    assert isinstance(window, PictureWindow)
    window.resize(1920, 1080)
    meter, delays, sizes = FrameMeter(window), [], []
    source.take(decoded(feed[1]))
    meter.run_until(lambda: window.picture.view)
    meter.run_to_next_frame()
    start_up = f"{1000 * (perf_counter() - opened):.0f} ms until the first scene"
    meter.run_for(START_UP_SECONDS)
    start_up += f"; longest frame until {START_UP_SECONDS} s after it, {max(each.wall for each in meter.frames):.0f} ms"
    meter.frames.clear()
    for _ in range(evenings):
        delays += play(feed[1:], source, window, meter)
        sizes.append(f"{megabytes_now():.0f}")
    meter.run_until(lambda: not (window.picture.moving or window.picture.preparing))
    memory.stopped.set()
    assert not output.projector.faults, output.projector.faults
    print(f"Baseline: {blend:.2f} ms")
    print(f"Start-up, while sounds are made and clips are opened (not counted below): {start_up}")
    print_frames(meter.frames, blend)
    print_delays(delays)
    print(f"\nMemory: {memory.megabytes:.0f} MB at most (target: under {TARGET_MB}); after each evening,", *sizes)
    print(f"Still picture: {idle_share():.2%} of a core (target: under 5%)")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=3, help="In the first game, from 3 to 12.")
    parser.add_argument("--evenings", type=int, default=1, help="More show whether memory stays flat.")
    arguments = parser.parse_args()
    os.environ.update(OFF_SCREEN)
    choose_renderer()
    return_large_blocks_at_once()
    _application = QGuiApplication([])
    collect_on_main_thread()
    with scratch_folder() as folder:
        command = [sys.executable, "-m", "benchmarks.evening_feed", folder, str(arguments.players)]
        subprocess.run(command, check=True, cwd=Path(__file__).parents[1])  # type: ignore[arg-type]
        measure(msgspec.msgpack.decode((folder / "feed").read_bytes(), type=list[bytes]), arguments.evenings)


if __name__ == "__main__":
    main()
