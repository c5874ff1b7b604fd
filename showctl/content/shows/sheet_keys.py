"""Which file each game of a show takes its questions from, however faulty the rest of the show is."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from showctl.content.sheets.read_as import ReadAs
from showctl.content.shows.toml_file import TomlFile


class NamedSheet(NamedTuple):
    path: Path
    read_as: ReadAs


def named_sheets(show: Path) -> list[NamedSheet | None]:
    """One for each game, or None where it names no file. Raises `Unusable`."""
    keys = TomlFile(show).data
    games = keys.get("game")
    own = [game for game in games if isinstance(game, dict)] if isinstance(games, list) else []
    return [_named(keys | game, show.absolute().parent) for game in own or [{}]]


def _named(keys: dict[str, Any], folder: Path) -> NamedSheet | None:
    if isinstance(name := keys.get("questions"), str) and name and "\0" not in name:
        read_as = ReadAs()
        with suppress(msgspec.ValidationError):
            read_as = msgspec.convert(keys, ReadAs)
        return NamedSheet(folder / name.replace("\\", "/"), read_as)
    return None
