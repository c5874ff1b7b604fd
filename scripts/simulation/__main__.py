"""Plays whole shows on two real controllers, with their services, logs and clients, through every kind of fault.

It checks that nothing answered is lost or applied twice, that no stale cue is sent, that nothing shows early, that the
replay equals the live show, and that the show can be finished. `--seed N --shows 1 --trace` repeats a failure exactly.
"""

import argparse
import gc
import os
import sys
import tempfile
import traceback
import zlib
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from simulation.breakages import BREAKAGES
from simulation.faults import ACCIDENTS
from simulation.world import Outcome, World


def simulate(seed: int, accidents: Collection[str], trace: bool, breakage: str | None) -> Outcome | str:
    """Gives the failure, if there is one."""
    with tempfile.TemporaryDirectory() as folder, BREAKAGES[breakage]() if breakage else nullcontext():
        try:
            return World(seed, Path(folder), accidents, trace).play()
        except Exception as error:
            return traceback.format_exc() if trace else f"{type(error).__name__}: {error}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first show's")
    parser.add_argument("--shows", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many shows to play at once")
    parser.add_argument(
        "--only", action="append", choices=ACCIDENTS, metavar="ACCIDENT", help=f"any of: {', '.join(ACCIDENTS)}"
    )
    parser.add_argument(
        "--break", dest="breakage", choices=BREAKAGES, help="break the product, and stop when a check fails"
    )
    parser.add_argument("--trace", action="store_true", help="print every fault, record and cue")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.shows)
    play = partial(
        simulate, accidents=arguments.only or list(ACCIDENTS), trace=arguments.trace, breakage=arguments.breakage
    )
    gc.freeze()
    gc.set_threshold(50_000)
    totals: Counter[str] = Counter()
    passed = fingerprint = 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        outcomes = map(play, seeds) if arguments.trace or 1 in (arguments.jobs, len(seeds)) else pool.map(play, seeds)
        for seed, outcome in zip(seeds, outcomes, strict=True):
            if isinstance(outcome, str):
                print(f"Failed with --seed {seed} --shows 1: {outcome}", file=sys.stderr)
                if arguments.breakage:
                    pool.shutdown(cancel_futures=True)
                    return 1
            else:
                passed += 1
                totals += outcome.counts
                fingerprint = zlib.crc32(str(outcome.fingerprint).encode(), fingerprint)
    print(f"{passed} of {len(seeds)} shows passed, with the fingerprint {fingerprint:08x}. They had:")
    for what, count in sorted(totals.items()):
        print(f"{count:>10,} {what}")
    return passed < len(seeds)


if __name__ == "__main__":
    sys.exit(main())
