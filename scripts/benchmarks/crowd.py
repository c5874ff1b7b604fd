"""A crowd of phones through the real worker, controller and log, beside a floor of bare sockets.

The phones share the machine with the show, so every figure includes their own work, as the floor's do.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from random import Random
from statistics import median
from time import perf_counter, sleep

import psutil

from benchmarks.crowd_floor import serve_floor
from benchmarks.crowd_phones import TIMEOUT_SECONDS, hold_phones
from benchmarks.press import await_cue, open_desk, spawn, watch_console
from consoles.crowd.phone import frame
from drills.crowd_show import crowd_link, next_pick, response_on_air, write_crowd_show
from harness import free_port, running, running_parts, scratch_folder
from showctl.client import Client, Refusal, Unreachable, connect
from showctl.client.connection import ControllerConnection
from showctl.client.keys import LOOPBACK, find_credentials
from showctl.protocol.buzzers import KEYBOARD
from showctl.protocol.messages import Hello

PARTS = {"worker": "consoles.crowd", "controller": "showctl.controller"}
FLOOR_QUESTIONS = 5
REST_SECONDS = 0.3
MAX_GROWTH = 1.25
"""In processor time for each phone, from the smallest crowd to the largest."""


@dataclass
class Figures:
    """In seconds, but for memory."""

    joining: float = 0
    questions: list[float] = field(default_factory=list)
    saves: list[float] = field(default_factory=list)
    results: list[float] = field(default_factory=list)
    busy_presses: list[float] = field(default_factory=list)
    quiet_presses: list[float] = field(default_factory=list)
    megabytes: dict[str, float] = field(default_factory=dict)
    work_per_question: dict[str, float] = field(default_factory=dict)
    resuming: float = 0


def reach_all(phones: Connection, kind: str, cause: Callable[..., object], *arguments: object) -> float:
    """How long it takes until the last phone has such a message."""
    phones.send(("expect", kind))
    phones.recv()
    began = perf_counter()
    cause(*arguments)
    return float(phones.recv() - began)


def measure_floor(count: int) -> Figures:
    with ExitStack() as stack:
        floor = spawn(stack, serve_floor)
        phones = spawn(stack, hold_phones, floor.recv(), count)
        figures = Figures(phones.recv())
        for _ in range(FLOOR_QUESTIONS):
            sleep(REST_SECONDS)
            question = frame("question", id="1", text="Clue number 1", choices=[])
            figures.questions.append(reach_all(phones, "question", floor.send, question))
            phones.send(("answer", "Response", False))
            phones.recv()
            figures.saves += phones.recv()
            result = frame("result", id="1", right=True, score=200, rank=1)
            figures.results.append(reach_all(phones, "result", floor.send, result))
    return figures


def measure_show(count: int, questions: int, port: int) -> Figures:
    with ExitStack() as stack:
        folder, desk, chance = stack.enter_context(scratch_folder()), open_desk(stack), Random(1)
        lights = {"name": "lights", "preset": "generic", "host": LOOPBACK, "port": desk.getsockname()[1]}
        show = write_crowd_show(folder, {"limit": count, "seconds": 120, "speed_bonus": True}, {"desk": [lights]})
        run = stack.enter_context(running("run", show, "--headless", f"--port={port}"))
        operator = stack.enter_context(connect(port=port, timeout=TIMEOUT_SECONDS))
        keyboard = ControllerConnection(Hello("output"), lambda: find_credentials("output", port))
        stack.enter_context(closing(keyboard))
        for console in [spawn(stack, watch_console, role, port) for role in ("host", "scorekeeper")]:
            console.recv()
            stack.callback(console.close)
        phones = spawn(stack, hold_phones, crowd_link(port), count)
        figures = Figures(phones.recv())
        parts = {name: dict(running_parts(run))[module] for name, module in PARTS.items()}
        work_before = {name: work_seconds(part) for name, part in parts.items()}

        def press() -> float:
            keyboard.press(KEYBOARD, ["1"], stamp := perf_counter())
            return await_cue(desk, "buzz") - stamp

        for _ in range(questions):
            pick = next_pick(operator, chance)
            sleep(REST_SECONDS)
            figures.questions.append(reach_all(phones, "question", operator.send, pick))
            phones.send(("answer", response_on_air(operator), True))
            operator.send("arm")
            await_cue(desk, "armed")
            phones.recv()
            sleep(chance.uniform(0.2, 0.5))
            figures.busy_presses.append(press())
            figures.saves += phones.recv()
            operator.send("undo")
            operator.send("arm")
            await_cue(desk, "armed")
            sleep(2 * REST_SECONDS)
            figures.quiet_presses.append(press())
            figures.results.append(reach_all(phones, "result", operator.send, "right"))
            for name, part in parts.items():
                figures.megabytes[name] = max(figures.megabytes.get(name, 0), part.memory_info().rss / 1e6)
        figures.work_per_question = {
            name: (work_seconds(part) - work_before[name]) / questions for name, part in parts.items()
        }
        figures.resuming = resume(parts["controller"], operator)
    return figures


def work_seconds(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:2]))


def resume(controller: psutil.Process, operator: Client) -> float:
    """The time from a kill to the next command that is accepted."""
    controller.kill()
    killed = perf_counter()
    while perf_counter() < killed + TIMEOUT_SECONDS:
        with suppress(Refusal, Unreachable):
            operator.send("hold")
            break
        sleep(0.01)
    return perf_counter() - killed


def p99(seconds: list[float]) -> float:
    return sorted(seconds)[int(0.99 * len(seconds))]


def report(count: int, floor: Figures, show: Figures) -> bool:
    """Prints the figures, and gives whether the targets hold."""
    quiet, least = median(show.quiet_presses), median(floor.questions)
    rows: list[tuple[str, str, float | None, float, float | None]] = [
        ("All have joined", "s", floor.joining, show.joining, 15),
        ("The last phone has the question, median", "ms", least, median(show.questions), min(0.5, 5 * least)),
        ("  at worst", "ms", max(floor.questions), max(show.questions), 0.5),
        ("99% of answers are saved", "ms", p99(floor.saves), p99(show.saves), 0.5),
        ("The last phone has its result, at worst", "ms", max(floor.results), max(show.results), 1),
        ("Memory of the worker", "MB", None, show.megabytes["worker"], 250),
        ("Memory of the controller", "MB", None, show.megabytes["controller"], 300),
        ("A quiet press to its cue, median", "ms", None, quiet, None),
        ("A press while answers pour in, median", "ms", None, median(show.busy_presses), 2 * quiet),
        ("  p99", "ms", None, p99(show.busy_presses), 0.025),
        ("Resume", "s", None, show.resuming, 3),
        *(
            (f"The {name}'s processor time a question", "ms", None, each, None)
            for name, each in show.work_per_question.items()
        ),
    ]
    print(f"\n{f'{count:,} phones, {len(show.questions)} questions':44}{'floor':>12}{'show':>12}{'target':>12}")
    for title, unit, *values in rows:
        scale = 1000 if unit == "ms" else 1
        cells = "".join(f"{'' if each is None else f'{scale * each:,.1f} {unit}':>12}" for each in values)
        print(f"{title:44}{cells}{'' if _holds(*values[1:]) else '  OVER'}")
    return all(_holds(value, target) for *_, value, target in rows)


def _holds(value: float | None, target: float | None) -> bool:
    return value is None or target is None or value <= target


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--questions", type=int, default=61)
    parser.add_argument("--port", type=int, default=free_port())
    arguments = parser.parse_args()
    holds, costs = True, []
    for count in sorted(arguments.phones):
        floor, show = measure_floor(count), measure_show(count, arguments.questions, arguments.port)
        holds &= report(count, floor, show)
        costs.append(sum(show.work_per_question.values()) / count)
    if len(costs) > 1:
        holds &= (is_linear := costs[-1] <= MAX_GROWTH * costs[0])
        each = ", then ".join(f"{1e6 * cost:,.0f} µs" for cost in costs)
        print(f"\nProcessor time for each phone and question: {each}{'' if is_linear else '  OVER'}")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
