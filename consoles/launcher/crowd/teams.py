"""Changes to the `teams` of a show's crowd. Each keeps the sizes and codes that it does not set."""

import secrets
from collections.abc import Sequence
from itertools import count

import tomlkit

from consoles.launcher.draft import Table, typed
from showctl.protocol.commands import name_key

CODES = range(1000, 10_000)


def teams_in(crowd: Table) -> list[Table]:
    """Each as a table with a name."""
    teams = (each if isinstance(each, dict) else {"name": each} for each in typed(crowd, "teams", list))
    return [each | {"name": str(each.get("name", ""))} for each in teams]


def numbered(teams: Sequence[Table], wanted: int) -> list[str]:
    """The names of so many tables: those that there are, and then numbered ones."""
    names = [each["name"] for each in teams[:wanted]]
    taken = set(map(name_key, names))
    fresh = (name for number in count(len(names) + 1) if name_key(name := f"Table {number}") not in taken)
    return names + [next(fresh) for _ in range(wanted - len(names))]


def with_names(teams: Sequence[Table], names: Sequence[str]) -> list[Table]:
    """A table is known by its name. One whose name is being typed over is known by its line."""
    by_name = {name_key(each["name"]): each for each in teams}
    keys = set(map(name_key, names))
    renamed = [each if len(names) == len(teams) and name_key(each["name"]) not in keys else {} for each in teams]
    renamed += [{}] * len(names)
    named = [by_name.get(name_key(name), old) | {"name": name} for name, old in zip(names, renamed, strict=False)]
    return with_codes(named) if have_codes(teams) else named


def have_codes(teams: Sequence[Table]) -> bool:
    return bool(teams) and all(each.get("code") for each in teams)


def with_codes(teams: Sequence[Table]) -> list[Table]:
    taken = {str(each.get("code")) for each in teams}
    fresh = (code for code in map(str, secrets.SystemRandom().sample(CODES, 2 * len(teams))) if code not in taken)
    return [each if each.get("code") else each | {"code": next(fresh)} for each in teams]


def without_codes(teams: Sequence[Table]) -> list[Table]:
    return [{key: value for key, value in each.items() if key != "code"} for each in teams]


def written(teams: Sequence[Table]) -> list[object] | None:
    """As the file has them: a line for each, with only its name if it has nothing else."""
    lines = tomlkit.array().multiline(True)
    for team in teams:
        table = tomlkit.inline_table()
        table.update({"name": team["name"]} | team)
        lines.append(table if len(team) > 1 else team["name"])
    return lines if teams else None
