"""Keeps each colour and picture with its person while the list of names is typed over."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import SequenceMatcher
from operator import ne

from consoles.launcher.draft import Table
from showctl.protocol.commands import name_key


def person_key(name: str) -> str:
    return name_key(" ".join(name.split()))


def entry_name(people: Table, name: str) -> str:
    """The name as `[people]` spells it, if it has it."""
    return next((each for each in people if person_key(each) == person_key(name)), name)


@dataclass(eq=False)
class _Choice:
    keys: object
    names: list[str]
    """The keys of the name that it had at first, and of its latest."""


class Renaming:
    """A line that is edited keeps its choice. One that is deleted loses it, until the name is typed or pasted again."""

    def __init__(self, lines: list[str], people: Table, elsewhere: Collection[str]) -> None:
        """`elsewhere` names those who are also in another list, and so keep their own whatever happens here."""
        self._lines = [person_key(line) for line in lines]
        here = set(self._lines) - set(map(person_key, elsewhere))
        self._others = {name: keys for name, keys in people.items() if person_key(name) not in here}
        self._taken = {*map(person_key, elsewhere)}
        choices = {person_key(name): _Choice(keys, [person_key(name)]) for name, keys in people.items()}
        self._owned = [choices.pop(line, None) for line in self._lines]
        self._choices = [choice for choice in self._owned if choice]

    def people(self, lines: list[str]) -> Table:
        """The table for the list as it now is."""
        self._follow([person_key(line) for line in lines])
        table, done = dict(self._others), {"", *self._taken, *map(person_key, self._others)}
        owners = [(line, choice) for line, choice in zip(lines, self._owned, strict=True) if choice]
        # On its way to `Benny`, a name is `Ben` for a moment, and the real Ben keeps his own.
        for line, choice in sorted(owners, key=lambda each: each[1].names[0] != person_key(each[0])):
            if person_key(line) not in done:
                table[line] = choice.keys
                done.add(person_key(line))
        return table

    def _follow(self, lines: list[str]) -> None:
        is_edit = len(lines) == len(self._lines) and sum(map(ne, lines, self._lines)) <= 1
        owned: list[_Choice | None] = [None] * len(lines)
        moved = SequenceMatcher(None, self._lines, lines).get_matching_blocks()
        for start, new_start, count in [(0, 0, len(lines))] if is_edit else moved:
            owned[new_start : new_start + count] = self._owned[start : start + count]
        for index, line in enumerate(lines):
            free = (each for each in self._choices if each not in owned and line in each.names)
            if line and (choice := next(free, owned[index])):
                owned[index], choice.names[1:] = choice, [line]
        self._lines, self._owned = lines, owned
