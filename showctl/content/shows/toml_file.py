"""Reads a TOML file into a struct. Every fault is given with its line and a remedy."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from showctl.content.files import read_text
from showctl.content.shows.shapes import Keys, faults
from showctl.errors import Unusable

T = TypeVar("T")

MAX_FAULTS = 50
MAX_STATEMENT_LINES = 300
REMEDIES = (
    (r"[“”‘’„]", 'Use straight quotes (") in place of curly ones.'),
    (r'"[^"]*\\', "Write a path with / between its folders, or put it in 'single quotes'."),
    (r"=\s*(?i:true|false|yes|no)\s*$", "Write true or false, in lowercase."),
    (r"^\s*[\w-]+\s*:", "Put = between a key and its value."),
    (r"", 'Write key = value, with "quotes" around text, commas in a [list], and each key once.'),
)


def read_toml(path: Path, shape: type[T]) -> T:
    file = TomlFile(path)
    if found := file.faults(file.data, shape):
        raise Unusable("\n".join(found))
    return msgspec.convert(file.data, shape)


class TomlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Word processors and web pages leave spaces that do not break, which look like any other.
        self.lines = re.split(r"\r\n|\r|\n", read_text(path).replace("\xa0", " "))
        try:
            self.data = tomllib.loads("\n".join(self.lines))
        except (ValueError, RecursionError) as error:
            raise Unusable(self._explain(str(error))) from None

    def faults(self, value: Any, shape: Any, keys: Keys = ()) -> list[str]:
        return [f"{self.place(*keys)}: {text}" for keys, text in faults(value, shape, keys)[:MAX_FAULTS]]

    def place(self, *keys: str | int) -> str:
        """The file, and the line of these keys or of the nearest table that holds them."""
        for depth in range(len(keys), 0, -1):
            if line := self._key_lines.get(keys[:depth]):
                return f"{self.path} line {line}"
        return str(self.path)

    def _explain(self, error: str) -> str:
        cause, _, where = error.partition(" (at ")
        found = re.match(r"line (\d+)", where)
        line = int(found[1]) if found else max((end for _, end, _ in self._statements()), default=0) + 1
        line = min(line, len(self.lines))
        remedy = next(remedy for sign, remedy in REMEDIES if re.search(sign, self.lines[line - 1][:500]))
        return f"{self.path} line {line}: {cause}. {remedy}"

    def _statements(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        """Finds each statement as the fewest lines that parse alone, since tomllib keeps no positions."""
        start = 0
        for end in range(1, len(self.lines) + 1):
            try:
                yield start, end, tomllib.loads("\n".join(self.lines[start:end]))
                start = end
            except (ValueError, RecursionError):
                if end - start > MAX_STATEMENT_LINES:
                    return

    @cached_property
    def _key_lines(self) -> dict[Keys, int]:
        lines: dict[Keys, int] = {}
        tables: Counter[Keys] = Counter()
        table: Keys = ()
        for start, _, statement in self._statements():
            if self.lines[start].lstrip().startswith("["):
                table, inner = (), statement
                while inner and isinstance(inner, dict):
                    [(name, inner)] = inner.items()
                    table += (name,)
                    lines.setdefault(table, start + 1)
                    tables[table] += isinstance(inner, list)
                    if tables[table]:
                        table += (tables[table] - 1,)
                lines.setdefault(table, start + 1)
            else:
                for keys in _all_keys(statement, table):
                    lines.setdefault(keys, start + 1)
        return lines


def _all_keys(table: dict[str, Any], keys: Keys) -> Iterator[Keys]:
    for key, value in table.items():
        yield (*keys, key)
        if isinstance(value, dict):
            yield from _all_keys(value, (*keys, key))
