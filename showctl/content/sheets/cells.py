"""What people type in a cell, and what they mean by it. A cell that means nothing raises `ValueError`."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from showctl.content.wording import quoted
from showctl.protocol.commands import MAX_AMOUNT

Round = int | Literal["final", "tiebreak", "spare"]
Grade = int | Literal["million"]

BLANKS = frozenset({"", "-", "–", "—", "none", "null", "n/a", "na", "nan"})
NOES = BLANKS | {"no", "n", "false", "f", "0", "0.0", "0.00", "nein", "non", "ne", "nee", "falsch", "faux", "falso"}
YESES = frozenset("yes y true t 1 1.0 1.00 x ✓ ✔ ☑ ✅ ja j oui si sí sì sim ano tak wahr vrai verdadero crowd".split())  # noqa: SIM905
NO_CATEGORY = "(none)"
"""Stands where an empty cell would continue the category above."""

# Joiners stay: emoji and several scripts need them.
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_NUMBERS = {
    word: number
    for number, words in enumerate(
        ("one first i single", "two second ii double", "three third iii triple", "four fourth iv", "five fifth v"),
        1,
    )
    for word in words.split()
}
_ROUNDS: dict[str, Round] = {
    "": 1, "j": 1, "sj": 1, "dj": 2, "tj": 3,
    **dict.fromkeys(("f", "fj", "final", "finals", "finale"), "final"),
    **dict.fromkeys(("tb", "tie", "tiebreak", "tiebreaks", "tiebreaker", "tiebreakers", "suddendeath"), "tiebreak"),
    **dict.fromkeys(("spare", "spares", "extra", "extras", "backup", "backups", "reserve", "reserves"), "spare"),
}  # fmt: skip
_AMOUNT = re.compile(
    r"(?:[a-z]{0,3}[$£€¥₹]|usd|eur|gbp|chf)? ?\+?"
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[,.' ’])\d{3}(?:(?P=gap)\d{3})*(?!e[+\d])|\d{1,12})"
    r"(?:[.,](?P<part>\d{1,15}|-))?(?:e\+?(?P<power>\d\d?))?"
    r" ?(?P<unit>k|[$£€¥₹]|usd|eur|gbp|chf|kr|kč|zł|pts?|points?|dollars|euros?)?\.?"
)
_TIME = re.compile(r"(?:(?:(\d{1,2}):)?(\d{1,3}):)?(\d{1,6}(?:[.,]\d*)?|[.,]\d+) ?(?:s|secs?|seconds?)?")
_LAYOUTS = {"fullscreen": True, "full": True, "beside": False, "besidetext": False, "besidethetext": False}


def clean(text: str) -> str:
    """The text without stray spaces or invisible characters. Line breaks stay, and so do the indents after them."""
    if text.isprintable() and "  " not in text:
        return unicodedata.normalize("NFC", text.strip())
    lines = unicodedata.normalize("NFC", _UNSEEN.sub("", text)).splitlines()
    return "\n".join(_indent(line) + " ".join(line.split()) for line in lines if line.strip()).lstrip()


def _indent(line: str) -> str:
    """A line's indent, as in code or verse. One space is only a slip."""
    spaces = len(line := line.expandtabs(4)) - len(line.lstrip())
    return " " * spaces if spaces > 1 else ""


def letters(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _number(word: str) -> int | None:
    digits = re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th)?", word)
    return int(digits[1]) if digits else _NUMBERS.get(word)


def _without(text: str, fillers: str) -> str:
    return re.sub(fillers, "", letters(re.sub(r"(?<=\d)(?:[.,]00?)?(?:[eE]\+00)?$", "", text)))


@lru_cache(maxsize=1024)
def read_round(text: str) -> Round | None:
    if text.casefold() in BLANKS:
        return None
    word = _without(text, r"jeopardy|round|runde|ronda|manche|kolo|board|questions?|clues?|^r(?=\d)")
    if (word or "jeopardy" in text.casefold()) and (found := _number(word) or _ROUNDS.get(word)):
        return found
    raise ValueError(f"{quoted(text)} is not a round. Write 1, 2, final, tiebreak or spare.")


@lru_cache(maxsize=1024)
def read_grade(text: str) -> Grade | None:
    if text.casefold() in BLANKS:
        return None
    word = _without(text, r"grader?|year|class|level|questions?|dollar|^g(?=\d)")
    if word in ("million", "1million", "themillion", "1000000", "m", "1m"):
        return "million"
    if (number := _number(word)) and number <= 5:
        return number
    raise ValueError(f"{quoted(text)} is not a grade. Write 1 to 5, or million.")


@lru_cache(maxsize=4096)
def read_value(text: str) -> int | None:
    """Reads an amount. Values are whole, so `1.000` and `1,000` can only be a thousand."""
    if text.casefold() in BLANKS:
        return None
    if match := _AMOUNT.fullmatch(text.casefold()):
        whole, part = re.sub(r"\D", "", match["whole"]), (match["part"] or "").strip("-")
        amount = Decimal(f"{whole}.{part}e{match['power'] or 0}") * (1000 if match["unit"] == "k" else 1)
        if amount == int(amount) <= MAX_AMOUNT:
            return int(amount) or None
    raise ValueError(f"{quoted(text)} is not a value. Write a whole amount such as 200, or leave it empty.")


def read_list(text: str) -> tuple[str, ...]:
    """The entries of a cell, divided by bars or line breaks. A bar after a backslash is part of an entry."""
    parts = (part.strip().replace("\\|", "|") for part in re.split(r"(?<!\\)\||\n", text))
    return tuple(filter(None, parts))


def write_list(entries: Iterable[str]) -> str:
    """The cell that `read_list` reads as these entries."""
    return " | ".join(entry.replace("|", "\\|") for entry in entries)


def read_seconds(text: str) -> float | None:
    """Reads a time in a clip, as `65.5` or `1:05.5`."""
    if text.casefold() in BLANKS:
        return None
    if match := _TIME.fullmatch(text.casefold()):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in match.groups("0"))
        return hours * 3600 + minutes * 60 + seconds
    raise ValueError(f"{quoted(text)} is not a time. Write seconds, such as 12.5, or 1:05.")


def read_layout(text: str) -> bool | None:
    """Whether media fills the screen. None leaves it to the show."""
    if text.casefold() in BLANKS:
        return None
    if (word := letters(text)) in _LAYOUTS:
        return _LAYOUTS[word]
    raise ValueError(f"{quoted(text)} is not a media layout. Write full screen or beside, or leave it empty.")


def read_yes(text: str) -> bool:
    word = text.casefold()
    word = word if word in NOES else word.rstrip(".!\ufe0f")
    if word not in YESES and word not in NOES:
        raise ValueError(f"{quoted(text)} is neither yes nor no.")
    return word in YESES


def small_number(text: str) -> int | None:
    """A count below 100, however a spreadsheet has spelt it."""
    found = re.fullmatch(r"([0-9]{1,2})(?:[.,]0+)?(?:[eE]\+?0+)?", text)
    return int(found[1]) if found else None


def is_value(text: str) -> bool:
    try:
        return read_value(clean(text)) is not None
    except ValueError:
        return False


def read_heading(text: str) -> tuple[str, str] | None:
    """The round or grade that a tab's name or a heading gives, as in `Round 2: Harder`."""
    for part in (text, re.split(r"[:(–—]| - ", text, maxsplit=1)[0]):
        graded = re.search(r"grade|million", part, re.IGNORECASE)
        try:
            if (read_grade if graded else read_round)(part):
                return "grade" if graded else "round", part
        except ValueError:
            continue
    return None
