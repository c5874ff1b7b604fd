"""Multiple choices, in the ways that sheets give them."""

import re
from collections.abc import Sequence

from showctl.content.sheets.cells import read_list

_ABOUT_THE_OTHERS = re.compile(r"(?:(all|both)|none|neither) of (?:the above|these|them)\b", re.IGNORECASE)


def split_choices(cells: Sequence[str]) -> list[str]:
    """The choices in these cells. A lone cell holds them all, divided by bars or line breaks."""
    return list(read_list(cells[0])) if len(cells) == 1 else list(cells)


def mixed(response: str, wrong: Sequence[str]) -> tuple[str, ...]:
    """All the choices, in an order that does not give the response away and is the same at every reading."""
    choices = sorted({response, *wrong} - {""}, key=_order)
    if [choice.casefold() for choice in choices] == ["false", "true"]:
        choices.reverse()
    return tuple(choices) if any(wrong) else ()


def _order(choice: str) -> tuple[int, int, str, str]:
    """Numbers by size and words by alphabet, then "All of the above", then "None of the above"."""
    about = _ABOUT_THE_OTHERS.match(choice)
    last = 0 if not about else 1 if about[1] else 2
    return last, int(choice) if choice.isdecimal() and len(choice) < 20 else 0, choice.casefold(), choice
