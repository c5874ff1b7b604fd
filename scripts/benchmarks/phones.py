"""How much twelve phones slow a show: when one of them floods the gateway, and when all of them type.

A press is timed from a phone's stamp until that phone is told that it has won, through the real gateway and controller.
The race's wait for slower phones is turned off, since it would hide the cost. Nobody can buzz while answers are being
written, so there the time is from a console's `fire` to its OSC cue. Quiet and busy spells alternate, so that both see
the same machine.
"""

import asyncio
import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import count
from multiprocessing.connection import Connection
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

import aiohttp

from benchmarks.press import await_cue, open_desk, spawn
from consoles.web.limits import BYTES_PER_MESSAGE, MAX_MESSAGES_PER_SECOND
from drills.phone import Phone
from harness import free_port, running, scratch_folder, write_show
from showctl.client import Client, connect
from showctl.client.connection import ControllerConnection
from showctl.client.keys import LOOPBACK, find_credentials
from showctl.protocol.base import HEARTBEAT_SECONDS, Message
from showctl.protocol.messages import Hello, Order, Status

PLAYERS = [f"Team {seat}" for seat in range(1, 13)]
FLOOD_PER_SECOND = MAX_MESSAGES_PER_SECOND - 1 / HEARTBEAT_SECONDS
"""What the limit leaves beside the echoes."""
PRESSES_PER_SPELL = 10
MAX_FLOOD_RATIO, MAX_TYPING_RATIO = 2, 1.5
QUIET, TYPING = "quiet", "all typing flat out"
Flood = Callable[[Phone], Message]


def long_order(phone: Phone) -> Order:
    """As long as it can be without counting as two."""
    words = ("write", PLAYERS[0], "x " * (BYTES_PER_MESSAGE // 2 - 100))
    return Order(secrets.token_hex(10), words, phone.beat.run, phone.beat.time)


FLOODS: dict[str, Flood | None] = {QUIET: None, "a flood of presses": Phone.pressed, "a flood of commands": long_order}


async def seat_links(port: int) -> list[str]:
    heard: list[Message] = []
    with closing(ControllerConnection(Hello("producer"), lambda: find_credentials("producer", port), heard.append)):
        while not (statuses := [message for message in list(heard) if isinstance(message, Status)]):
            await asyncio.sleep(0.1)
    return [row.link for section in statuses[0].sections for row in section.rows if row.link and "Team" in row.label]


async def keep_flooding(phone: Phone, flood: Flood | None) -> None:
    loop = asyncio.get_running_loop()
    due = loop.time()
    while flood:
        await phone.send(flood(phone))
        due += 1 / FLOOD_PER_SECOND
        await asyncio.sleep(due - loop.time())


async def time_presses(operator: Client, port: int, presses: int) -> dict[str, list[float]]:
    spans: dict[str, list[float]] = {name: [] for name in FLOODS}
    chance = Random(1)
    async with aiohttp.ClientSession() as session:
        flooder, *others = [await Phone.join(session, link) for link in await seat_links(port)]
        while len(spans[QUIET]) < presses:
            for name, flood in FLOODS.items():
                flooding = asyncio.create_task(keep_flooding(flooder, flood))
                for _ in range(PRESSES_PER_SPELL):
                    # At no fixed point in the flood's rhythm.
                    await asyncio.sleep(chance.uniform(0.05, 0.05 + 1 / FLOOD_PER_SECOND))
                    if (seconds := await chance.choice(others).press()) is None:
                        sys.exit(f"A press was lost during {name}.")
                    spans[name].append(1000 * seconds)
                    for command in ("undo", "arm"):
                        await asyncio.to_thread(operator.send, command)
                flooding.cancel()
        if flooder.listening.done():
            sys.exit("The flood went over the limit, and was cut off.")
    return spans


def keystrokes(player: str) -> Flood:
    numbers = count()

    def keystroke(phone: Phone) -> Order:
        words = ("write", player, f"Who is number {next(numbers)}")
        return Order(secrets.token_hex(10), words, phone.beat.run, phone.beat.time)

    return keystroke


def run_typists(pipe: Connection, port: int) -> None:
    """Has every phone type at the gateway's limit, for as long as the last word down the pipe is true."""

    async def start_typing(phone: Phone, player: str) -> None:
        await asyncio.sleep(PLAYERS.index(player) / len(PLAYERS) / FLOOD_PER_SECOND)
        await keep_flooding(phone, keystrokes(player))

    async def serve() -> None:
        async with aiohttp.ClientSession() as session:
            phones = [await Phone.join(session, link) for link in await seat_links(port)]
            tasks: list[asyncio.Task[None]] = []
            while not any(phone.listening.done() for phone in phones):
                pipe.send("ready")
                typing = await asyncio.to_thread(pipe.recv)
                for task in tasks:
                    task.cancel()
                tasks = list(map(asyncio.create_task, map(start_typing, phones, PLAYERS))) if typing else []

    asyncio.run(serve())


def open_show(stack: ExitStack, port: int, rig: dict[str, object]) -> Client:
    options = {"daily_doubles": [0, 0], "buzz_seconds": 0, "early_lockout_ms": 0, "final_seconds": 600}
    show = write_show(stack.enter_context(scratch_folder()), rig=rig, rules="tv", players=PLAYERS, options=options)
    stack.enter_context(running("run", show, "--headless", "--lan", f"--port={port}"))
    operator = stack.enter_context(connect(port=port, timeout=60))
    go_on_until(operator, "pick")
    return operator


def go_on_until(operator: Client, verb: str) -> None:
    while verb not in operator.state().offered:
        operator.send("next")


def measure_floods(presses: int, port: int) -> dict[str, list[float]]:
    with ExitStack() as stack:
        operator = open_show(stack, port, {"race": {"most_wait_ms": 0}})
        # The flooder has had their try, so their presses are handled and never win.
        for command in ("pick A1", "arm", "buzz 1", "wrong"):
            operator.send(command)
        return asyncio.run(time_presses(operator, port, presses))


def measure_typing(cues: int, port: int) -> dict[str, list[float]]:
    spans: dict[str, list[float]] = {QUIET: [], TYPING: []}
    chance = Random(1)
    with ExitStack() as stack:
        desk = open_desk(stack)
        lights = {"name": "lights", "preset": "generic", "host": LOOPBACK, "port": desk.getsockname()[1]}
        operator = open_show(stack, port, {"desk": [lights]})
        for player in PLAYERS:
            operator.send(["adjust", player, "100"])
        operator.send("to-final")
        go_on_until(operator, "wager")
        for player in PLAYERS:
            operator.send(["wager", player, "1"])
        go_on_until(operator, "write")
        console = ControllerConnection(Hello("producer"), lambda: find_credentials("producer", port))
        stack.callback(console.close)
        typists = spawn(stack, run_typists, port)
        typists.recv()
        first = operator.state().seq
        operator.close()
        while len(spans[QUIET]) < cues:
            for name, each in spans.items():
                typists.send(name == TYPING)
                typists.recv()
                sleep(0.3)
                for _ in range(PRESSES_PER_SPELL):
                    sleep(chance.uniform(0.05, 0.15))
                    began = perf_counter()
                    firing = console.submit(["fire", "right"])
                    each.append(1000 * (await_cue(desk, "right") - began))
        drafts = firing.result().seq - first - sum(map(len, spans.values()))
    if not drafts:
        sys.exit("No draft was logged.")
    print(f"\n{drafts:,} drafts were logged.")
    return spans


def report(title: str, spans: dict[str, list[float]], max_ratio: float) -> bool:
    """Prints the figures, and gives whether the target holds."""
    print(f"{title}, {len(spans[QUIET])} times each\n{'':22}{'median':>10}{'p95':>11}{'x quiet':>9}")
    ratios = {name: median(each) / median(spans[QUIET]) for name, each in spans.items()}
    for name, each in spans.items():
        print(f"{name:22}{median(each):7.2f} ms{quantiles(each, n=20)[-1]:8.2f} ms{ratios[name]:9.2f}")
    holds = max(ratios.values()) <= max_ratio
    print(f"{'Within' if holds else 'OVER'} {max_ratio}x")
    return holds


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=150, help="for each kind of flood; 0 leaves the floods out")
    parser.add_argument("--cues", type=int, default=150, help="with and without typing; 0 leaves the typing out")
    parser.add_argument("--port", type=int, default=free_port())
    arguments = parser.parse_args()
    holds = True
    if arguments.presses:
        holds &= report("Press to lamp", measure_floods(arguments.presses, arguments.port), MAX_FLOOD_RATIO)
    if arguments.cues:
        holds &= report("Command to OSC cue", measure_typing(arguments.cues, arguments.port), MAX_TYPING_RATIO)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
