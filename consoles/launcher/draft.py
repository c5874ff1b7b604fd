"""A show's file as the launcher edits it. Every change is saved at once, and keeps the file's comments."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import tomlkit
from tomlkit.items import InlineTable

from consoles.launcher.questions.history import ClosedGame
from showctl.errors import Unusable
from showctl.files import replace_file
from showctl.offline import (
    PLAYERS,
    SHEET_KEYS,
    GameSheet,
    OrderKeys,
    TomlFile,
    formats,
    known_format,
    known_rules,
    order_changes,
    read_text,
    with_comments_kept,
    write_change,
    write_places,
)

T = TypeVar("T")
Table = dict[str, Any]
GAME_KEYS = ("format", "rules", "questions", *SHEET_KEYS, "options")
"""What a show of one game says about that game alone."""


def typed(table: Table, key: str, kind: type[T]) -> T:
    """Gives a key's value, or an empty one if the file has another type there, which the check reports."""
    value = table.get(key)
    return value if isinstance(value, kind) else kind()


def tables(table: Table, key: str) -> list[Table]:
    return [each for each in typed(table, key, list) if isinstance(each, dict)]


def put(table: Table, key: str, value: object) -> None:
    """Sets a key, or removes it if the value is None."""
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


def spaced(keys: Table) -> Table:
    """A table with an empty line above it, for those who read the file."""
    table = tomlkit.table()
    table.update(keys)
    table.trivia.indent = "\n"
    return table


class OrderStep(NamedTuple):
    old: OrderKeys
    new: OrderKeys
    line: int
    """The one that was chosen."""


class ShowDraft:
    def __init__(self, path: Path) -> None:
        self.keys: Table = {}
        self.move_to(path)

    def move_to(self, path: Path) -> None:
        self.path = path.absolute()
        self.folder = self.path.parent
        self.rig = self.folder / "rig.toml"
        self.log = self.path.with_suffix(".showlog")
        self.sheet = cache(partial(GameSheet, self.path))
        """Gives a game's sheet, which remembers its versions for as long as the show is open."""
        self.closed_games: dict[Path, ClosedGame] = {}
        """Keeps undo while another page is open. It goes by the sheet, since removing a game renumbers the others."""
        self.order_undo: list[OrderStep] = []
        self.order_redo: list[OrderStep] = []

    def load(self) -> None:
        self.keys = TomlFile(self.path).data

    @property
    def title(self) -> str:
        return typed(self.keys, "title", str) or self.folder.name

    @property
    def games(self) -> list[Table]:
        """The keys that each game sets for itself."""
        return tables(self.keys, "game") or [self.keys]

    def game(self, index: int) -> Table:
        """Gives a game's keys, with those that it takes from the show."""
        own = self.games[index]
        apart = {"title", "minutes", "options"}
        if own.get("advance") or own.get("advance_best"):
            apart.add("players")
        return {key: value for key, value in self.keys.items() if key not in apart} | own

    def format(self, index: int) -> tuple[str, str]:
        """A game's format and rules. Raises `Unusable` if there are none such."""
        game = self.game(index)
        name = known_format(typed(game, "format", str))
        return name, known_rules(name, typed(game, "rules", str) or None)

    @property
    def format_names(self) -> list[str]:
        """Those that its games play, each once."""
        names = (typed(self.game(index), "format", str).casefold() for index in range(len(self.games)))
        return [name for name in dict.fromkeys(names) if name in formats()]

    def inherited_options(self, index: int) -> Table:
        """Gives the show's options, if this game is of the show's format."""
        name = self.format(index)[0]
        shared = tables(self.keys, "game") and known_format(typed(self.keys, "format", str) or name) == name
        return typed(self.keys, "options", dict) if shared else {}

    def relative(self, path: Path) -> str:
        return (path.relative_to(self.folder) if path.is_relative_to(self.folder) else path).as_posix()

    def set(self, key: str, value: object) -> None:
        with self._editing() as document:
            put(document, key, value)

    def set_branding(self, changes: Mapping[tuple[str, ...], object]) -> None:
        """Sets keys under `[branding]` by their paths. None removes one, and any table that is then empty."""
        with self._editing() as document:
            for path, value in changes.items():
                _put_nested(document, ("branding", *path), value)

    def set_music(self, key: str, value: object) -> None:
        self.set_within("music", key, value)

    def set_within(self, table: str, key: str, value: object) -> None:
        """The table stays even when it is empty, since that turns its feature on."""
        with self._editing() as document:
            if not isinstance(document.get(table), dict):
                document[table] = spaced({})
            put(document[table], key, value)

    def set_people(self, people: Table | None) -> None:
        """Sets all of `[people]`. An empty table still gives everyone a colour, and None removes it."""
        with self._editing() as document:
            _put_people(document, people)

    def set_players(self, index: int | None, names: list[str], people: Table) -> None:
        """Sets a game's players, or else the show's, and in the same save what `[people]` has for them."""
        with self._editing() as document:
            (document if index is None else _game(document, index))["players"] = names
            if people or isinstance(document.get("people"), dict):
                _put_people(document, people)

    def set_game(self, index: int, **keys: object) -> None:
        with self._editing() as document:
            for key, value in keys.items():
                put(_game(document, index), key, value)

    def set_format(self, index: int, name: str) -> None:
        """Changes a game's format, and resets its rules and options, which belong to the old one."""
        if name != self.game(index).get("format"):
            self.set_game(index, format=name, rules=known_rules(name, None), options=None)

    def set_options(self, index: int, options: Table) -> None:
        with self._editing() as document:
            for name, value in options.items():
                put(_game(document, index).setdefault("options", spaced({})), name, value)

    def use_sheet(self, index: int, sheet: Path) -> None:
        """Gives a game a sheet of our own, to which nothing that was said about its old file applies."""
        with self._editing() as document:
            game = _game(document, index)
            game["questions"] = self.relative(sheet)
            for key in SHEET_KEYS:
                put(game, key, {} if key == "columns" and key in document and game is not document else None)

    def change_order(self, old: OrderKeys, new: OrderKeys) -> None:
        with self._editing(keep_comments=True) as document:
            if len(old.games) != len(self.games):
                self.forget_order()
                raise Unusable("Another program has added or removed a game, so that change cannot be made.")
            write_change(document, old, new)

    def forget_order(self) -> None:
        self.order_undo.clear()
        self.order_redo.clear()

    def add_game(self, keys: Table) -> None:
        """Adds a game before the closing slides. A show's only game becomes its first, and takes its own keys along."""
        with self._editing() as document:
            if not tables(document, "game"):
                first = {key: self.keys[key] for key in GAME_KEYS if key in self.keys}
                for key in first:
                    del document[key]
                document["game"] = tomlkit.aot()
                document["game"].append(spaced(first))
            elif "players" not in document:
                named = [game["players"] for game in self.games if game.get("players")]
                keys = {"players": named[-1] if named else list(PLAYERS)} | keys
            if "columns" in document:
                keys = keys | {"columns": {}}
            document["game"].append(spaced(keys) if isinstance(document["game"], tomlkit.items.AoT) else keys)
            write_places(document, order_changes.with_game_added(OrderKeys.of(self.keys), keys))
        self.forget_order()

    def remove_game(self, index: int) -> None:
        with self._editing() as document:
            del document["game"][index]
            write_places(document, order_changes.with_game_removed(OrderKeys.of(self.keys), index))
            for game in document["game"]:
                numbers = [each for each in typed(game, "advance", list) if isinstance(each, int) and each != index + 1]
                put(game, "advance", [number - 1 if number > index else number for number in numbers] or None)
            # These mean nothing for a first game, or for a show's only one.
            unused = ["carry_scores", "break_minutes", "advance_best"]
            if len(document["game"]) == 1:
                unused += ["title", "minutes"]
            for key in unused:
                put(document["game"][0], key, None)
        self.forget_order()

    @contextmanager
    def _editing(self, *, keep_comments: bool = False) -> Iterator[Table]:
        """Yields the file to change, then saves it. It is read afresh, since another program may have changed it."""
        self.load()
        document = tomlkit.parse(old := re.sub(r"\r(?!\n)", "\n", read_text(self.path).replace("\xa0", " ")))
        yield document
        text = with_comments_kept(old, document.as_string()) if keep_comments else document.as_string()
        try:
            tomllib.loads(text)
            replace_file(self.path, text.encode())
        except tomllib.TOMLDecodeError:
            raise Unusable(f"{self.path} is laid out so that this change would spoil it. It is unchanged.") from None
        except OSError as error:
            raise Unusable(f"{self.path} cannot be saved: {error.strerror}. Copy the show to another folder.") from None
        self.load()


def _put_nested(table: Table, path: tuple[str, ...], value: object) -> None:
    key, *rest = path
    if not rest:
        put(table, key, value)
    elif isinstance(table.get(key), dict) or value is not None:
        if not isinstance(table.get(key), dict):
            table[key] = spaced({})
        _put_nested(table[key], tuple(rest), value)
        if not table[key]:
            del table[key]


def _put_people(document: Table, people: Table | None) -> None:
    """Leaves alone each person who is unchanged, with any comments."""
    before = document.get("people")
    if not people or not isinstance(before, dict):
        # A table that was only implied by its people has no heading of its own, and would vanish with the last.
        if people is None or before != {}:
            document.pop("people", None)
        if people is None:
            return
    if isinstance(before, InlineTable):
        document.pop("people", None)
    table = document.setdefault("people", spaced({}))
    for name, keys in people.items():
        if table.get(name) != keys:
            table[name] = spaced(keys) if isinstance(keys, dict) else keys
    for name in [name for name in table if name not in people]:
        del document["people"][name]


def _game(document: Table, index: int) -> Table:
    return (tables(document, "game") or [document])[index]


def format_titles() -> dict[str, str]:
    return {name: format.title for name, format in formats().items()}


def rules_titles(format_name: str) -> dict[str, str]:
    usual = {"home": "Home: like the board game", "tv": "TV: like the television show"}
    return {name: usual.get(name, name) for name in formats()[format_name].presets}
