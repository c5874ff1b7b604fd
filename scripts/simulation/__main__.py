"""Plays whole shows on the real controller and log, over a network and a machine that misbehave.

Messages are dropped, repeated and delayed, two operators act at once, clocks jump, steps are undone and the
controller crashes before and after commits. `--seed N --shows 1` repeats a failure exactly.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from simulation.world import World


async def simulate(seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        return await World(seed, Path(folder)).play()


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
                totals += asyncio.run(simulate(seed))
            except Exception:
                print(f"Failed. Repeat it with --seed {seed} --shows 1", file=sys.stderr)
                raise
    print(
        f"{arguments.shows} shows passed: " + ", ".join(f"{count:,} {what}" for what, count in sorted(totals.items()))
    )


if __name__ == "__main__":
    main()
