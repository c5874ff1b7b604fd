"""The one vocabulary of consoles, OSC, scripts and the client."""

import re
import shlex
import unicodedata
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

MAX_AMOUNT = 999_999_999
MAX_TEXT_CHARACTERS = 500
MAX_COMMAND_CHARACTERS = 24_000
"""Room for a page of finger writing."""
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Refusal(Exception):
    """A command that was not carried out, and why."""


class Command(Struct, frozen=True):
    verb: str
    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        if not words:
            raise Refusal("There is no command here.")
        _check_length(sum(map(len, words)) + len(words))
        require_utf8(*words)
        return cls(words[0].casefold(), tuple(words[1:]))

    @classmethod
    def parse(cls, line: str) -> Self:
        _check_length(len(line))
        try:
            return cls.of(shlex.split(line))
        except ValueError as error:
            raise Refusal(f"{error}. Put text that has an apostrophe in double quotes.") from None

    def __str__(self) -> str:
        return shlex.join((self.verb, *self.words))

    def arguments(self, usage: str = "") -> tuple[str, ...]:
        """One string per name in `usage`: `[NAME]` may be left out, and `NAME...` takes the rest."""
        names = usage.split()
        words = list(self.words)
        if names and "..." in names[-1] and len(words) > len(names):
            words[len(names) - 1 :] = [" ".join(words[len(names) - 1 :])]
        if not sum(not name.startswith("[") for name in names) <= len(words) <= len(names):
            raise Refusal(f"Write it as: {self.verb} {usage}".rstrip())
        return (*words, *[""] * (len(names) - len(words)))


def whole_number(word: str, what: str, low: int = -MAX_AMOUNT, high: int = MAX_AMOUNT) -> int:
    """Reads a number as people type one: `1200`, `-$1,200`."""
    match = re.fullmatch(r"([-−+]?)[$£€]?([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})", word.strip())
    if match:
        number = int(match[2].replace(",", "")) * (-1 if match[1] in ("-", "−") else 1)
        if low <= number <= high:
            return number
    raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}.")


def short_text(text: str, what: str, most: int = MAX_TEXT_CHARACTERS) -> str:
    if len(text) > most:
        raise Refusal(f"{what} may have at most {most} characters.")
    return " ".join(text.split())


def name_key(name: str) -> str:
    """Names match whatever their case, spacing, or the way their accents were typed."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def is_utf8(text: str) -> bool:
    """False if it holds half of a surrogate pair, which is how Python keeps a byte that it could not decode."""
    return not _SURROGATE.search(text)


def require_utf8(*texts: str) -> None:
    for text in texts:
        if not is_utf8(text):
            shown = _SURROGATE.sub("?", text[:60])
            raise Refusal(f"'{shown}' is not valid UTF-8. Type it again, or set the terminal to UTF-8.")


def _check_length(length: int) -> None:
    if length > MAX_COMMAND_CHARACTERS:
        raise Refusal(f"A command may have at most {MAX_COMMAND_CHARACTERS:,} characters.")
