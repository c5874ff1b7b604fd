"""Seeking, undoing and resuming in a log of 100,000 records, each beside a short log in the same run.

Undo and resume are timed through real controllers. The logs are written without snapshots, so the first resume folds
every record and stores them. Exits with 1 if a seek takes 100 ms, a late undo is slower, or a later resume takes 2 s.
"""

import gc
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

import msgspec

from harness import free_port, scratch_folder
from showctl.cli.parts import end_part, start_part
from showctl.client import connect
from showctl.content.shows.show import load_show
from showctl.content.shows.template import sample_show
from showctl.controller.settings import Settings
from showctl.engine.rehearsal import Rehearsal
from showctl.log.rows import to_row
from showctl.log.store import create_log
from showctl.log.timeline import Timeline

SHORT, LONG = 1_000, 100_000
SAMPLES = 300
MAX_SEEK_MS, MAX_UNDO_RATIO, MAX_RESUME_MS = 100, 1.25, 2000


def write_log(path: Path, records: int) -> None:
    """One game, so that nothing trims its history: clues that are raced for and taken back, and steps that stand."""
    plan = load_show(sample_show("jeopardy"))
    options = plan.games[0].options | {"daily_doubles": [0, 0], "final_card": False}
    show = Rehearsal(msgspec.structs.replace(plan, games=(msgspec.structs.replace(plan.games[0], options=options),)))
    while "pick" not in show.state().offered:
        show.send("next")
    clue = ["pick A1", "buzz 3", "arm", "buzz 1 2@40", "wrong", *["undo"] * 4]
    for command in cycle([*clue, *["adjust 1 100", "adjust 1 -100"] * 3]):
        if len(show.records) == records:
            break
        show.send(command)
        show.wait(0.3)
    create_log(path, [to_row(record, show.show.plan) for record in show.records])


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def seeks(path: Path) -> tuple[float, list[float]]:
    """How long the log takes to open, and each seek to the audience's view somewhere in it."""
    began = time.perf_counter()
    timeline, chance = Timeline(path), Random(1)
    opening, last = 1000 * (time.perf_counter() - began), len(timeline.records)
    places = [1, last, *(chance.randint(1, last) for _ in range(SAMPLES))]
    return opening, [milliseconds(partial(timeline.view_at, seq)) for seq in places]


def resume(path: Path, stack: ExitStack) -> tuple[int, float]:
    """The controller's port, and how long it took from its start to take commands."""
    port = free_port()
    settings = Settings(log_file=str(path), rig_file=str(path.with_name("rig.toml")), port=port)
    process = start_part("showctl.controller", msgspec.json.encode(settings).decode(), stdout=subprocess.PIPE)
    stack.callback(end_part, process)
    assert process.stdout
    return port, milliseconds(process.stdout.readline)


def undos(ports: list[int], stack: ExitStack) -> list[list[float]]:
    """By turns, so that other work on the machine falls on each alike."""
    clients = [stack.enter_context(connect("producer", port=port, timeout=60)) for port in ports]
    times: list[list[float]] = [[] for _ in clients]
    for _ in range(SAMPLES):
        for client, own in zip(clients, times, strict=True):
            client.send("adjust 1 100")
            own.append(milliseconds(partial(client.send, "undo")))
    return times


def main() -> int:
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder())
        logs = [folder / f"{records}.showlog" for records in (SHORT, LONG)]
        for log, records in zip(logs, (SHORT, LONG), strict=True):
            write_log(log, records)
        # What writing the logs left behind would otherwise be collected in the middle of a seek.
        gc.collect()
        openings, sought = zip(*map(seeks, logs), strict=True)
        with ExitStack() as first_time:
            unprepared = [resume(log, first_time)[1] for log in logs]
        ports, resumed = zip(*(resume(log, stack) for log in logs), strict=True)
        early, late = map(median, undos(list(ports), stack))
    print(f"{'ms':<16}{SHORT:>10,}{LONG:>10,}{'ratio':>8}")
    for name, (short, long) in {
        "open": openings,
        "seek, median": tuple(map(median, sought)),
        "seek, slowest": tuple(map(max, sought)),
        "undo, median": (early, late),
        "first resume": unprepared,
        "resume": resumed,
    }.items():
        print(f"{name:<16}{short:>10,.2f}{long:>10,.2f}{long / short:>8.2f}")
    return int(max(sought[1]) >= MAX_SEEK_MS or late / early > MAX_UNDO_RATIO or resumed[1] > MAX_RESUME_MS)


if __name__ == "__main__":
    sys.exit(main())
