"""Small phrases that messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


def listed(words: Iterable[object], joiner: str = "and") -> str:
    *others, last = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(text: object, most: int = 50) -> str:
    words = str(text)
    return f"'{words if len(words) <= most else words[: most - 1] + '…'}'"


def suggestion(word: object, known: Iterable[object], most: int = 20) -> str:
    """Names the nearest of `known`, or else lists them."""
    names = {str(name).casefold(): str(name) for name in known}
    for nearest in get_close_matches(str(word)[:100].casefold(), names, n=1):
        return f"Did you mean '{names[nearest]}'?"
    shown = [quoted(name) for name in list(names.values())[:most]]
    if len(names) > most:
        shown.append("another")
    return f"Use {listed(shown, 'or')}." if names else "Remove it."
