"""Writes a change of the running order into a show file, and touches nothing else there."""

import re
import tomllib
from contextlib import suppress
from difflib import SequenceMatcher

import tomlkit

from showctl.content.editing.order.keys import Names, OrderKeys, Side, Table, game_tables, names_in

COMMENT = re.compile(r"""(?:[^"'#]|"(?:\\.|[^"\\])*"|'[^']*')*(#.*\n)""")
"""Finds the # that is not in quotes."""


def write_change(document: Table, old: OrderKeys, new: OrderKeys) -> None:
    """Sets only what differs, so that undo leaves whatever has been set elsewhere meanwhile."""
    if new.games != old.games:
        _move_games(document, [old.games.index(game) for game in new.games])
    for key in ("ending", "count_down_breaks"):
        if getattr(old, key) != getattr(new, key):
            _put(document, key, getattr(new, key))
    if new.games != old.games or old.around != new.around:
        write_places(document, new, old if new.games == old.games else None)
    for name in {**old.slides, **new.slides}:
        if old.slides.get(name) != new.slides.get(name):
            _write_slide(document, name, old.slides.get(name, {}), new.slides.get(name))


def write_places(document: Table, new: OrderKeys, old: OrderKeys | None = None) -> None:
    """Writes where the slides and breaks stand. The first and last slides become the whole show's."""
    games = game_tables(document)
    for index, around in enumerate(new.around):
        was, game = old.around[index] if old else None, games[index] if games else {}
        outer: dict[Side, bool] = {"before": index == 0, "after": index == len(new.around) - 1}
        for side, is_outer in outer.items():
            if was is None or was.side(side) != around.side(side):
                _put_names(game, side, () if is_outer else around.side(side))
                if is_outer:
                    _put_names(document, side, around.side(side))
        if was is None or was.break_minutes != around.break_minutes:
            _put(game, "break_minutes", around.break_minutes)


def with_comments_kept(old: str, new: str) -> str:
    """Puts back the comments that went with a removed table or list. They are often about the next one."""
    old_lines, new_lines, lines = old.splitlines(keepends=True), new.splitlines(keepends=True), list[str]()
    for _, start, end, new_start, new_end in SequenceMatcher(None, old_lines, new_lines, False).get_opcodes():
        comments = (found[1] for line in old_lines[start:end] if (found := COMMENT.fullmatch(line)))
        lines += (comment for comment in comments if comment.strip() not in new)
        lines += new_lines[new_start:new_end]
    # A line of a slide's text can begin with # too.
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(kept := "".join(lines)) == tomllib.loads(new):
            return kept
    return new


def _move_games(document: Table, indexes: list[int]) -> None:
    games = game_tables(document)
    for game in games:
        if isinstance(numbers := game.get("advance"), list):
            moved = {index + 1: place for place, index in enumerate(indexes, 1)}
            _put(game, "advance", [moved.get(number, number) for number in numbers])
    del document["game"][:]
    document["game"].extend(games[index] for index in indexes)


def _write_slide(document: Table, name: str, old: Table, new: Table | None) -> None:
    if not isinstance(document.get("slides"), dict):
        document["slides"] = tomlkit.table(is_super_table=True)
    written = next((each for each in document["slides"] if each.casefold() == name), name)
    if new is None:
        document["slides"].pop(written, None)
        if not document["slides"]:
            del document["slides"]
        return
    if not isinstance(document["slides"].get(written), dict):
        document["slides"][written] = {}
        if isinstance(table := document["slides"][written], tomlkit.items.Table):
            table.trivia.indent = "\n"
    for key in old | new:
        if old.get(key) != new.get(key):
            _put(document["slides"][written], key, new.get(key))


def _put_names(table: Table, side: Side, names: Names) -> None:
    if names_in(table, side) != names:
        _put(table, side, list(names) or None)


def _put(table: Table, key: str, value: object) -> None:
    if value is None:
        table.pop(key, None)
    elif table.get(key) != value:
        table[key] = value
