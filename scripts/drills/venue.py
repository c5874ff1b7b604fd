"""A long evening, run as a user would run it, and a crew that plays it from its view alone."""

import csv
import os
import shlex
import statistics
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import psutil
import tomlkit

from showctl.engine.simulation import fill
from showctl.protocol.views import View

SHOWCTL = (sys.executable, "-P", "-m", "showctl")
CLUES_A_GAME = 60
QUESTIONS_A_GRADE = 30


def write_evening(folder: Path, games: int, players: int = 3) -> Path:
    """Full television boards, with a game of the other format as every fifth."""
    with (folder / "clues.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [("", f"Category {n // 5}", f"Clue number {n}", f"Response {n}") for n in range(games * CLUES_A_GAME)]
        rows += [("final", "Last things", f"Final clue {n}", f"Final response {n}") for n in range(games)]
        csv.writer(file).writerows([("round", "category", "clue", "response"), *rows])
    with (folder / "grades.csv").open("w", newline="", encoding="utf-8") as file:
        grades = ("1", "2", "3", "4", "5", "million") * (QUESTIONS_A_GRADE * (games // 5 + 1))
        rows = [(grade, "Science", f"Question number {n}", f"Answer {n}") for n, grade in enumerate(grades)]
        csv.writer(file).writerows([("grade", "subject", "question", "answer"), *rows])
    graded = {"format": "fifth-grader", "rules": "home", "questions": "grades.csv"}
    show = {
        "title": "Drill",
        "format": "jeopardy",
        "rules": "tv",
        "questions": "clues.csv",
        "players": [f"Team {seat}" for seat in range(1, players + 1)],
        "seed": 1,
        "game": [{"title": f"Game {number}"} | (graded if number % 5 == 3 else {}) for number in range(1, games + 1)],
    }
    (folder / "show.toml").write_text(tomlkit.dumps(show), encoding="utf-8")
    return folder / "show.toml"


@contextmanager
def running(
    *arguments: object, prefix: Sequence[str] = (), environment: Mapping[str, str] = {}
) -> Iterator[psutil.Process]:
    """From its `ready` line until the block ends."""
    command = [*prefix, *SHOWCTL, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, **environment}) as process:
        try:
            assert process.stdout and any(line.startswith("ready") for line in process.stdout), "it did not start"
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def parts(run: psutil.Process) -> Iterator[tuple[str, psutil.Process]]:
    for child in run.children():
        with suppress(psutil.Error, IndexError):
            yield child.cmdline()[3], child


def next_move(view: View, chance: Random) -> list[str]:
    """Empty once the evening has ended."""
    offered = [action for action in view.actions if action.group in ("main", "player") and not action.disabled]
    tone = "right" if chance.random() < 0.75 else "wrong"
    wanted = (
        [action for action in offered if action.words[0] == "buzz"]
        or [action for action in offered if action.primary]
        or [action for action in offered if action.tone == tone]
    )
    return shlex.split(fill(chance.choice(wanted), view.stage, chance)) if wanted else []


def spread(seconds: Sequence[float]) -> str:
    return f"{1000 * statistics.median(seconds):,.1f} ms median, {1000 * max(seconds):,.1f} ms at most"
