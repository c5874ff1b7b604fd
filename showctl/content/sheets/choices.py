"""Multiple choices, in the ways that sheets give them."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from showctl.content.wording import quoted

JOINER = " | "
_NUMBERS = re.compile(r"[1-9](?:[ ,;.&]+[1-9])*[ ,;.]*|[1-9][.,]0+")


def split_choices(cells: Sequence[str]) -> list[str]:
    """The choices in these cells. A lone cell holds them all, divided by bars or line breaks."""
    return [part.strip() for part in re.split(r"[|\n]", cells[0])] if len(cells) == 1 else list(cells)


def mixed(response: str, wrong: Sequence[str]) -> tuple[str, ...]:
    """All the choices, in an order that does not give the response away and is the same at every reading."""
    choices = sorted({response, *wrong} - {""}, key=lambda choice: (_figure(choice), choice.casefold(), choice))
    if [choice.casefold() for choice in choices] == ["false", "true"]:
        choices.reverse()
    return tuple(choices) if any(wrong) else ()


def _figure(choice: str) -> int:
    return int(choice) if choice.isdecimal() and len(choice) < 20 else 0


def is_numbers(response: str) -> bool:
    return bool(_NUMBERS.fullmatch(response))


def chosen(response: str, choices: Sequence[str], *, by_number: bool) -> str:
    """The response in words, if it was given as a choice's letter or number."""
    if not any(choices) or (not by_number and response.casefold() in map(str.casefold, choices)):
        return response
    if is_numbers(response):
        positions = [int(digit) - 1 for digit in re.findall("[1-9]", response)]
    elif letter := re.fullmatch(r"(?:option |choice )?\(?([a-h])[).]?", response.casefold()):
        positions = [ascii_lowercase.index(letter[1])]
    else:
        return response
    if any(position >= len(choices) or not choices[position] for position in positions):
        raise ValueError(f"The correct answer is {quoted(response)}, but there is no such choice. Correct it.")
    return JOINER.join(choices[position] for position in positions)
