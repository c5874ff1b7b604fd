"""Writes the tables of docs/commands.md from the commands' declarations."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from showctl.engine.commands.catalogue import ENGINE_COMMANDS
from showctl.engine.commands.declaration import Declaration
from showctl.engine.commands.services import SERVICE_COMMANDS
from showctl.engine.registry import find_format

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
TABLE = re.compile(r"(<!-- Written by scripts/command_reference\.py: (\S+) -->\n\n)(?:\|.*\n)*")


def _row(declaration: Declaration[Any]) -> str:
    roles = {3: "crew", 2: "not the host", 1: "producer"}[len(declaration.roles)]
    notes = {"players": declaration.players is not None, "OSC": declaration.osc}
    who = ", ".join([roles, *(name for name, allowed in notes.items() if allowed)])
    summary = declaration.summary.removesuffix(".") + (". Refused while locked" if declaration.set_up else "")
    cells = (f"`{declaration.usage}`", summary, "yes" if declaration.step else "no", who)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def _declarations(group: str) -> Iterable[Declaration[Any]]:
    own = {"engine": ENGINE_COMMANDS, "services": SERVICE_COMMANDS}.get(group)
    return own.values() if own else find_format(group).commands


def with_tables(page: str) -> str:
    header = "| Command | Does | A step? | Who may give it |\n|---|---|---|---|\n"
    return TABLE.sub(lambda found: found[1] + header + "".join(map(_row, _declarations(found[2]))), page)


if __name__ == "__main__":
    PAGE.write_text(with_tables(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
