import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parent.parent / "scripts"


def simulate(seed, shows, *flags):
    command = [sys.executable, "-m", "simulation", f"--seed={seed}", f"--shows={shows}", "--jobs=1", *flags]
    return subprocess.run(command, cwd=SCRIPTS, capture_output=True, text=True)


def test_whole_shows_keep_their_promises_through_faults():
    done = simulate(1, 4)
    assert done.returncode == 0, done.stderr
    assert all(fault in done.stdout for fault in ("takeovers", "partitions", "dropped", "repeated", "delayed"))


def test_a_seed_repeats_exactly():
    first, second = simulate(99, 1), simulate(99, 1)
    assert "1 of 1 shows passed" in first.stdout
    assert first.stdout == second.stdout
