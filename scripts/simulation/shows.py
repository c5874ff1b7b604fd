"""Random shows, whose every secret can be recognised in a message."""

from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from showctl.engine.registry import find_format
from showctl.engine.setup import GamePlan, Player, Question, ShowPlan

NAMES = ("Ana", "Ben", "Cy", "Di")
VARIETY: dict[str, dict[str, tuple[Any, ...]]] = {
    "jeopardy": {
        "categories": (1, 2, 3),
        "dice": ("auto", "table"),
        "buzz_tie": ("die", "draw"),
        "tie_window_ms": (0, 10, 60),
        "tiebreak": ("shared", "clue"),
        "final_card": (True, False),
        "final_reveal": ("together", "lowest-first"),
        "buzz_seconds": (0, 1, 2, 2),
        "response_seconds": (0, 1, 2),
        "final_seconds": (0, 2, 3),
    },
    "fifth-grader": {
        "walk_away": ("after-cheats", "any-time"),
        "million_cheats": (True, False),
        "extra_lives": (0, 0, 1),
        "play_on": (False, False, True),
        "class_score": (False, True),
    },
}


def random_show(chance: Random) -> ShowPlan:
    games = tuple(_game(chance, number) for number in range(1, chance.choice((1, 1, 1, 2)) + 1))
    return ShowPlan(title="Simulation", games=games)


def _game(chance: Random, number: int) -> GamePlan:
    name, preset = chance.choice(("jeopardy", *VARIETY)), chance.choice(("home", "tv"))
    rules = find_format(name)
    options = msgspec.to_builtins(rules.presets[preset])
    options |= {key: chance.choice(values) for key, values in VARIETY[name].items()}
    players = [Player(seat, NAMES[seat - 1]) for seat in range(1, chance.randint(1, len(NAMES)) + 1)]
    players += [Player(10 + index, helper, False) for index, helper in enumerate(rules.helpers(rules.presets[preset]))]
    blank = Question("", "", category="Subject", notes="<notes>")
    if name == "jeopardy":
        places = [replace(blank, round=board, category=column) for board in (1, 2) for column in "ABC"] * 3
        places += [replace(blank, round=kind) for kind in ("final", "tiebreak", "spare")]
    else:
        places = [replace(blank, grade=grade) for grade in (1, 2, 3, 4, 5, "million")] * 6
    questions = (
        replace(place, clue=f"<clue {number}.{index}>", response=f"<response {number}.{index}>")
        for index, place in enumerate(places)
    )
    return GamePlan(
        title=f"Game {number}",
        format=name,
        rules=preset,
        options=options,
        players=tuple(players),
        questions=tuple(questions),
        seed=chance.randrange(2**32),
    )
