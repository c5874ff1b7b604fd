"""Plays games back to back with twelve phones and eight screens, and watches memory and press time.

The phones speak the pages' protocol to the real gateway. The screens and the three consoles are the real processes,
drawn off screen by the software renderer.
"""

import argparse
import asyncio
import os
import statistics
import sys
from collections import defaultdict
from random import Random

import aiohttp
import psutil

from drills.evening import next_move, write_evening
from drills.phone import Phone
from harness import OFF_SCREEN, free_port, running, running_parts, scratch_folder
from showctl.client.connection import ControllerConnection
from showctl.client.keys import find_credentials
from showctl.protocol.base import Message
from showctl.protocol.messages import Hello, Status

PLAYERS = 12
SCREENS = [
    {"name": "programme"},
    {"name": "overlay", "kind": "overlay"},
    {"name": "stage", "kind": "stage"},
    *({"name": f"podium {seat}", "kind": "podium", "seat": seat} for seat in range(1, 6)),
]
RIG = {"output": SCREENS, "sound": {"mute": True}, "race": {"most_wait_ms": 0}}
"""Races do not wait for slow connections, since that wait would hide a slowing controller."""
CONTROLLER_TARGET_MB = 100
MAX_GROWTH_RATIO = 1.25
"""The most that the last games may exceed the first by, as a ratio."""


async def play(run: psutil.Process, port: int, games: int) -> dict[str, list[float]]:
    """Plays the evening, and gives each game's median press time and each part's memory after it."""
    statuses: dict[type[Message], Message] = {}
    liveness: list[bool] = []
    crew = ControllerConnection(
        Hello("producer"),
        lambda: find_credentials("producer", port),
        lambda message: statuses.update({type(message): message}),
        liveness.append,
    )
    while not isinstance(status := statuses.get(Status), Status):
        await asyncio.sleep(0.1)
    links = [row.link for section in status.sections for row in section.rows if row.link and "Team" in row.label]
    figures: dict[str, list[float]] = defaultdict(list)
    chance = Random(1)
    async with aiohttp.ClientSession() as session:
        phones = [await Phone.join(session, link) for link in links]
        assert len(phones) == PLAYERS
        await asyncio.sleep(20)
        for number in range(1, games + 1):
            presses = []
            while (view := crew.view) and view.game == number and (move := next_move(view, chance)):
                await asyncio.sleep(0.015)
                if not crew.live:
                    continue
                if move[0] != "buzz":
                    await asyncio.wrap_future(crew.submit(move))
                elif seconds := await phones[int(move[1].split()[1]) - 1].press():
                    presses.append(seconds)
                    await asyncio.wrap_future(crew.ask())
            if presses:
                figures["press time (ms)"].append(1000 * statistics.median(presses))
            memory: dict[str, float] = defaultdict(float)
            for name, process in running_parts(run):
                memory[name] = max(memory[name], process.memory_info().rss / 1e6)
            for name, megabytes in memory.items():
                figures[f"{name} (MB)"].append(megabytes)
            print(
                f"game {number}: " + ", ".join(f"{name} {each[-1]:.0f}" for name, each in figures.items()), flush=True
            )
        assert view and view.game == games and view.over, "the evening did not reach its end"
        assert not any(phone.listening.done() for phone in phones), "a phone was dropped"
    print(f"Silences of over a second: {liveness.count(False)}")
    crew.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--port", type=int, default=free_port())
    arguments = parser.parse_args()
    os.environ.update(OFF_SCREEN)
    with scratch_folder() as folder:
        show = write_evening(folder, arguments.games, PLAYERS, RIG)
        with running("run", show, "--lan", "--port", arguments.port) as run:
            figures = asyncio.run(play(run, arguments.port, arguments.games))
    passed = max(figures["showctl.controller (MB)"]) < CONTROLLER_TARGET_MB
    for name, values in figures.items():
        fifth = max(1, len(values) // 5)
        first, last = statistics.median(values[:fifth]), statistics.median(values[-fifth:])
        passed &= last <= first * MAX_GROWTH_RATIO
        print(f"{name}: {first:.1f} in the first fifth of the games, {last:.1f} in the last, {max(values):.1f} at most")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
