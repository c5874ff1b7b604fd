"""How a file says which choice is right: in its words, by its letter, or by its number from 0 or from 1."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from showctl.content.sheets.cells import small_number
from showctl.content.wording import quoted

AnswerKey = Literal["text", "from-0", "from-1"]
JOINER = " | "
IN_WORDS = "(in words)"
"""After a response column's header, it says that no response is a choice's letter or number."""
FIRST_NUMBERS: dict[AnswerKey, int] = {"from-0": 0, "from-1": 1}
_NUMBERS = re.compile(r"\d(?:[ ,;.&|\n]+\d)*[ ,;.]*")
_LETTER = re.compile(r"(?:option |choice )?\(?([a-h])[).]?", re.IGNORECASE)


@dataclass(frozen=True)
class Keying:
    first: int | None = 1
    """The number of the first choice. None if every response is in words."""
    numbers_first: bool = False
    """A number names a place, even where it is also one of the choices."""
    doubt: str = ""

    def response(self, key: str, choices: Sequence[str]) -> str:
        """The response in words. Raises `ValueError` if the key names no choice."""
        if self.first is None or not any(choices):
            return key
        numbers = _numbers(key)
        if _is_among(key, choices) and not (numbers and self.numbers_first):
            return key
        if numbers:
            positions = [number - self.first for number in numbers]
        elif letter := _LETTER.fullmatch(key):
            positions = [ascii_lowercase.index(letter[1].casefold())]
        else:
            return key
        if not _exist(positions, choices):
            raise ValueError(f"The correct answer is {quoted(key)}, but there is no such choice. Correct it.")
        return JOINER.join(choices[position] for position in positions)


def stated_keying(key: AnswerKey) -> Keying:
    return Keying(FIRST_NUMBERS.get(key), numbers_first=True)


def looks_like_key(response: str) -> bool:
    return bool(_numbers(response) or _LETTER.fullmatch(response))


def decide_keying(rows: Iterable[tuple[str, Sequence[str]]], usual: Keying, *, first_is_known: bool) -> Keying:
    """Decides once for a whole file, from each row's key and choices. `usual` is what its headers suggest."""
    keyed, worded = [], 0
    for key, choices in rows:
        if key and any(choices):
            numbers = _numbers(key)
            if numbers and any(_fits(numbers, choices, first) for first in (0, 1)):
                keyed.append((key, numbers, choices))
            elif _is_among(key, choices) or not numbers:
                worded += 1
    places = [row for row in keyed if not _is_among(row[0], row[2])]
    if not keyed:
        return Keying(usual.first)
    numbers_first = len(keyed) >= 4 * worded and bool(places or usual.numbers_first)
    counted = keyed if numbers_first else places
    fits = {first: sum(_fits(numbers, choices, first) for _, numbers, choices in counted) for first in (0, 1)}
    first = max(fits, key=lambda first: (fits[first], first == usual.first))
    if counted and fits[0] == fits[1] and not first_is_known:
        key, _, choices = counted[0]
        read = Keying(first, numbers_first)
        example = f"so {quoted(key)} is {quoted(read.response(key, choices))}" if fits[0] == len(counted) else "here"
        doubt = f"Nothing shows whether the right choice is counted from 0 or from 1. It was counted from {first}"
        return Keying(first, numbers_first, f"{doubt}, {example}.")
    if not numbers_first and (places or not worded):
        by_place = Keying(first, numbers_first=True)
        for key, numbers, choices in keyed:
            both = _is_among(key, choices) and _fits(numbers, choices, first)
            if both and (other := by_place.response(key, choices)) != key:
                return Keying(
                    first, False, f"{quoted(key)} was read as the answer itself, but may mean {quoted(other)}."
                )
    return Keying(first, numbers_first)


def _numbers(key: str) -> list[int]:
    if (whole := small_number(key)) is not None and whole < 10:
        return [whole]
    return [int(digit) for digit in re.findall(r"\d", key)] if _NUMBERS.fullmatch(key) else []


def _is_among(key: str, choices: Sequence[str]) -> bool:
    offered = {choice.casefold() for choice in choices}
    return key.casefold() in offered or offered.issuperset(key.casefold().split(JOINER))


def _fits(numbers: Sequence[int], choices: Sequence[str], first: int) -> bool:
    return _exist([number - first for number in numbers], choices)


def _exist(positions: Sequence[int], choices: Sequence[str]) -> bool:
    return all(0 <= position < len(choices) and choices[position] for position in positions)
