"""The show that the crowd's benchmark and drill play, and the crew's part in it."""

import json
import subprocess
from collections.abc import Mapping
from pathlib import Path
from random import Random

from drills.evening import next_move, write_evening
from harness import SHOWCTL
from showctl.client import Client
from showctl.engine.crowd.names import generated_name

TABLES = [f"Table {number}" for number in range(1, 101)]
OPTIONS = {"daily_doubles": [0, 0], "buzz_seconds": 0, "response_seconds": 0, "tie_window_ms": 0}


def write_crowd_show(folder: Path, crowd: Mapping[str, object], rig: Mapping[str, object] | None = None) -> Path:
    """Two full games, in which only the crew close a clue."""
    return write_evening(folder, 2, 3, rig, options=OPTIONS, crowd={"teams": TABLES, **crowd})


def join_fields(number: int) -> dict[str, str]:
    return {"name": generated_name(number), "team": TABLES[number % len(TABLES)]}


def crowd_link(port: int) -> str:
    printed = subprocess.run([*SHOWCTL, "links", "--json", f"--port={port}"], capture_output=True, check=True).stdout
    return str(json.loads(printed)["crowd"])


def next_pick(operator: Client, chance: Random) -> list[str]:
    """Plays on to a board, and gives the command that opens its next clue."""
    while "pick" not in operator.state().offered:
        operator.send(next_move(operator.view, chance))
    assert operator.view.stage.board
    cells = (cell for group in operator.view.stage.board.groups for cell in group.cells)
    return ["pick", *next(cell for cell in cells if cell.state == "open").name.split()]


def response_on_air(operator: Client) -> str:
    assert operator.view.stage.card
    return operator.view.stage.card.response
