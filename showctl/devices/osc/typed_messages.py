"""A cue's messages as one line that an operator can type: `/lights/go 3 "Round one"; /sound/stop`."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from showctl.devices.osc.template import Template
from showctl.devices.osc.wire import Argument

_TOKEN = re.compile(r'"([^"]*)"|(;)|([^\s;"]+)|(")')
_CURLY_QUOTES = str.maketrans("“”", '""')


def as_line(templates: Sequence[Template]) -> str | None:
    """None if a line could not hold all that they say, such as a delay."""
    line = "; ".join(" ".join((each.address, *map(_written, each.args))) for each in templates)
    try:
        return line if _templates(line) == list(templates) else None
    except ValueError:
        return None


def from_line(line: str) -> list[dict[str, Any]]:
    """The messages as a rig has them. Raises `ValueError`."""
    return [{"address": each.address} | ({"args": list(each.args)} if each.args else {}) for each in _templates(line)]


def _templates(line: str) -> list[Template]:
    messages: list[list[Argument]] = [[]]
    for token in _TOKEN.finditer(line.translate(_CURLY_QUOTES)):
        quoted, divider, word, stray = token.groups()
        if stray:
            raise ValueError("A quote is not closed.")
        if divider:
            messages.append([])
        else:
            messages[-1].append(_argument(word) if word else quoted)
    try:
        return [msgspec.convert({"address": str(each[0]), "args": each[1:]}, Template) for each in messages if each]
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("in `args`", "after it")) from None


def _argument(word: str) -> Argument:
    if re.fullmatch(r"-?\d{1,12}(\.\d{1,12})?", word):
        return float(word) if "." in word else int(word)
    return {"true": True, "false": False}.get(word, word)


def _written(argument: Argument) -> str:
    if isinstance(argument, str):
        return argument if re.fullmatch(r"\{\w+\}", argument) else f'"{argument}"'
    return str(argument).lower()
