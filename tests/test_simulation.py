import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.marks import needs_posix

pytestmark = needs_posix("a way to move or delete an open file")
SCRIPTS = Path(__file__).parent.parent / "scripts"
FAULTS = (
    *("slow commits", "writes refused by a full disk", "logs replaced", "logs deleted"),
    *("freezes with the clock running", "freezes with the clock stopped", "partitions"),
    *("messages dropped", "messages repeated", "messages delayed"),
    *("controllers killed", "restarts of one machine", "restarts of both machines"),
)
WORK = (
    *("takeovers", "replies confirmed", "replies not durable", "undos", "stings", "looks", "commands obeyed from OSC"),
    *("presses from keyboards", "presses from the reader", "presses from phones"),
)


def simulate(seed, shows, *flags):
    command = [sys.executable, "-m", "simulation", f"--seed={seed}", f"--shows={shows}", "--jobs=1", *flags]
    return subprocess.run(command, cwd=SCRIPTS, capture_output=True, text=True)


def test_whole_shows_keep_their_promises_through_every_kind_of_fault():
    done = simulate(1, 8)
    assert done.returncode == 0, done.stderr
    happened = re.findall(r"^ *[\d,]+ (.+)$", done.stdout, re.MULTILINE)
    assert {*FAULTS, *WORK} - set(happened) == set()


def test_a_seed_repeats_exactly():
    first, second = simulate(99, 1, "--trace"), simulate(99, 1, "--trace")
    assert "1 of 1 shows passed" in first.stdout
    # Only the names of files differ.
    assert re.sub(r"\S+\.showlog", "", first.stdout) == re.sub(r"\S+\.showlog", "", second.stdout)


@pytest.mark.parametrize(
    ("breakage", "accident", "seed", "failure"),
    [
        ("drops-a-game-unasked", "partitions", 2, "was lost, and nobody chose that"),
        ("ignores-freezes", "freezes with the clock running", 1, "stale cue"),
        ("closes-a-clue-on-any-miss", "changes of the time of day", 2, "was shown <response"),
        ("logs-no-looks", "changes of the time of day", 1, "the replay differs"),
    ],
)
def test_a_broken_product_is_caught(breakage, accident, seed, failure):
    done = simulate(seed, 20, f"--break={breakage}", f"--only={accident}")
    assert done.returncode == 1
    assert failure in done.stderr
