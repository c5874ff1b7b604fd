import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parent.parent / "scripts"


def simulate(seed, shows):
    done = subprocess.run(
        [sys.executable, "-m", "simulation", f"--seed={seed}", f"--shows={shows}"],
        cwd=SCRIPTS,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_whole_shows_keep_their_promises_through_faults():
    summary = simulate(1, 8)
    crashes = ("crashes before a commit", "crashes after a commit", "crashes while telling")
    disk = ("slow commits", "failed commits", "not durable")
    assert all(fault in summary for fault in (*crashes, *disk, "dropped", "repeated", "delayed", "jumps", "undos"))


def test_a_seed_repeats_exactly():
    assert simulate(99, 1) == simulate(99, 1)
