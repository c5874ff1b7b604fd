"""How much a player who floods the gateway at its rate limit slows the others' presses.

A press is timed from a phone's stamp until that phone is told that it has won, through the real gateway and controller.
The race's wait for slower phones is turned off, since it would hide the cost. Quiet and flooded spells alternate, so
that both see the same machine.
"""

import asyncio
import secrets
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

import aiohttp
import tomlkit

from consoles.web.limits import BYTES_PER_MESSAGE, MAX_MESSAGES_PER_SECOND
from drills.phone import Phone
from harness import running
from showctl.client import Client, connect
from showctl.client.connection import ControllerConnection
from showctl.client.keys import find_credentials
from showctl.protocol.base import HEARTBEAT_SECONDS, Message
from showctl.protocol.messages import Hello, Order, Status

QUESTIONS = Path(__file__).parents[2] / "config" / "shows" / "jeopardy" / "questions.csv"
PLAYERS = [f"Team {seat}" for seat in range(1, 13)]
FLOOD_A_SECOND = MAX_MESSAGES_PER_SECOND - 1 / HEARTBEAT_SECONDS
"""What the limit leaves beside the echoes."""
PRESSES_A_SPELL = 10
MAX_RATIO = 2
QUIET = "nobody floods"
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
        due += 1 / FLOOD_A_SECOND
        await asyncio.sleep(due - loop.time())


async def measure(operator: Client, port: int, presses: int) -> dict[str, list[float]]:
    spans: dict[str, list[float]] = {name: [] for name in FLOODS}
    chance = Random(1)
    async with aiohttp.ClientSession() as session:
        flooder, *others = [await Phone.join(session, link) for link in await seat_links(port)]
        while len(spans[QUIET]) < presses:
            for name, flood in FLOODS.items():
                flooding = asyncio.create_task(keep_flooding(flooder, flood))
                for _ in range(PRESSES_A_SPELL):
                    # At no fixed point in the flood's rhythm.
                    await asyncio.sleep(chance.uniform(0.05, 0.05 + 1 / FLOOD_A_SECOND))
                    if (seconds := await chance.choice(others).press()) is None:
                        sys.exit(f"A press was lost during {name}.")
                    spans[name].append(1000 * seconds)
                    for command in ("undo", "arm"):
                        await asyncio.to_thread(operator.send, command)
                flooding.cancel()
        if flooder.listening.done():
            sys.exit("The flood went over the limit, and was cut off.")
    return spans


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=150, help="for each kind of flood")
    parser.add_argument("--port", type=int, default=7610)
    arguments = parser.parse_args()
    options = {"daily_doubles": [0, 0], "buzz_seconds": 0, "early_lockout_ms": 0}
    show = {"title": "Phones", "format": "jeopardy", "rules": "tv", "questions": str(QUESTIONS), "players": PLAYERS}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "show.toml").write_text(tomlkit.dumps(show | {"options": options}), "utf-8")
        Path(folder, "rig.toml").write_text(tomlkit.dumps({"race": {"most_wait_ms": 0}}), "utf-8")
        with (
            running("run", folder, "--headless", "--lan", f"--port={arguments.port}"),
            connect(port=arguments.port, timeout=60) as operator,
        ):
            while "pick" not in operator.state().offered:
                operator.send("next")
            # The flooder has had their try, so their presses are handled and never win.
            for command in ("pick A1", "arm", "buzz 1", "wrong"):
                operator.send(command)
            spans = asyncio.run(measure(operator, arguments.port, arguments.presses))
    print(f"{len(PLAYERS)} phones, {len(spans[QUIET])} presses each\n{'':22}{'median':>10}{'p95':>11}{'x quiet':>9}")
    ratios = {name: median(each) / median(spans[QUIET]) for name, each in spans.items()}
    for name, each in spans.items():
        print(f"{name:22}{median(each):7.2f} ms{quantiles(each, n=20)[-1]:8.2f} ms{ratios[name]:9.2f}")
    holds = max(ratios.values()) <= MAX_RATIO
    print(f"{'Within' if holds else 'OVER'} {MAX_RATIO}x")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
