"""Writes a long evening, and chooses the crew's moves in it from their view alone."""

import csv
import shlex
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from harness import write_show
from showctl.engine.simulation import fill
from showctl.protocol.views import View

CLUES_PER_GAME = 60
QUESTIONS_PER_GRADE = 30


def write_evening(
    folder: Path, games: int, players: int = 3, rig: Mapping[str, object] | None = None, **keys: object
) -> Path:
    """Writes a show of full television boards, with a game of the other format as every fifth."""
    with (folder / "clues.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [("", f"Category {n // 5}", f"Clue number {n}", f"Response {n}") for n in range(games * CLUES_PER_GAME)]
        rows += [("final", "Last things", f"Final clue {n}", f"Final response {n}") for n in range(games)]
        csv.writer(file).writerows([("round", "category", "clue", "response"), *rows])
    with (folder / "grades.csv").open("w", newline="", encoding="utf-8") as file:
        grades = ("1", "2", "3", "4", "5", "million") * (QUESTIONS_PER_GRADE * (games // 5 + 1))
        rows = [(grade, "Science", f"Question number {n}", f"Answer {n}") for n, grade in enumerate(grades)]
        csv.writer(file).writerows([("grade", "subject", "question", "answer"), *rows])
    graded = {"format": "fifth-grader", "rules": "home", "questions": "grades.csv"}
    return write_show(
        folder,
        "jeopardy",
        rig,
        rules="tv",
        questions="clues.csv",
        players=[f"Team {seat}" for seat in range(1, players + 1)],
        game=[{"title": f"Game {number}"} | (graded if number % 5 == 3 else {}) for number in range(1, games + 1)],
        **keys,
    )


def next_move(view: View, chance: Random) -> list[str]:
    """Chooses a command that moves the show on, or no words once the evening has ended."""
    offered = [action for action in view.actions if action.group in ("main", "player") and not action.disabled]
    tone = "right" if chance.random() < 0.75 else "wrong"
    wanted = (
        [action for action in offered if action.words[0] == "buzz"]
        or [action for action in offered if action.primary]
        or [action for action in offered if action.tone == tone]
    )
    return shlex.split(fill(chance.choice(wanted), view.stage, chance)) if wanted else []


def median_and_longest(seconds: Sequence[float]) -> str:
    return f"{1000 * statistics.median(seconds):,.1f} ms median, {1000 * max(seconds):,.1f} ms at most"
