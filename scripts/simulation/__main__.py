"""Plays whole shows on the real controller, services and log, over a network and a machine that misbehave.

Messages are dropped, repeated and delayed, two operators act at once, clocks jump, steps are undone, the disk stalls
and fails, and the controller crashes between deciding, committing and telling.
`--seed N --shows 1` repeats a failure exactly.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from simulation.loop import VirtualLoop
from simulation.world import World


def simulate(seed: int) -> Counter[str]:
    loop = VirtualLoop()
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner(loop_factory=lambda: loop) as runner:
        return runner.run(World(seed, Path(folder), loop).play())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first show's")
    parser.add_argument("--shows", type=int, default=500)
    arguments = parser.parse_args()
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as keys:
        os.environ["XDG_STATE_HOME"] = keys
        for seed in range(arguments.seed, arguments.seed + arguments.shows):
            try:
                totals += simulate(seed)
            except Exception:
                print(f"Failed. Repeat it with --seed {seed} --shows 1", file=sys.stderr)
                raise
    print(
        f"{arguments.shows} shows passed: " + ", ".join(f"{count:,} {what}" for what, count in sorted(totals.items()))
    )


if __name__ == "__main__":
    main()
