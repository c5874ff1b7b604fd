"""The options of a choice or a cell, and how typing narrows them."""

from typing import NamedTuple

from showctl.protocol.actions import Input
from showctl.protocol.commands import name_key
from showctl.protocol.panels import Stage


class Option(NamedTuple):
    code: str
    """A seat or a cell's name: the short way to type it."""
    label: str
    words: tuple[str, ...]
    detail: str = ""


def options_of(wanted: Input, stage: Stage) -> list[Option]:
    if wanted.kind == "cell":
        return [
            Option(cell.name, " · ".join(filter(None, (group.title, cell.label))), tuple(cell.name.split()))
            for group in (stage.board.groups if stage.board else ())
            for cell in group.cells
            if cell.state == "open"
        ]
    seats = {score.name: str(score.seat) for score in stage.scores if score.seat}
    options = [Option(seats.get(each.label, ""), each.label, each.words, each.detail) for each in wanted.choices]
    return [Option("", "None", ()), *options] if wanted.optional else options


def narrowed(options: list[Option], typed: str) -> list[Option]:
    """Gives the options that match what was typed.

    A code wins over a label. Neither case, spaces in a code nor the order of words matters.
    """
    code = _squashed(typed)
    if not code:
        return options
    if coded := [option for option in options if _squashed(option.code).startswith(code)]:
        return sorted(coded, key=lambda option: _squashed(option.code) != code)
    words = name_key(typed).replace(",", "").split()
    found = [option for option in options if all(word in _squashed(option.label) for word in words)]
    return sorted(found, key=lambda option: (_squashed(option.label) != code, code not in _squashed(option.label)))


def likeliest(options: list[Option], wanted: Input, typed: str, *, guess: bool) -> tuple[str, ...] | None:
    """Gives the words of the narrowed option to mark.

    A cell is never guessed: a clue that has been shown cannot be unseen.
    """
    if not typed:
        fitting = [option for option in options if option.label == wanted.value]
        fitting += options if guess and wanted.kind == "choice" else []
    elif wanted.kind == "choice" or len(options) == 1:
        fitting = options
    else:
        fitting = [option for option in options if _squashed(option.code) == _squashed(typed)]
    return fitting[0].words if fitting else None


def _squashed(text: str) -> str:
    return "".join(name_key(text).replace(",", "").split())
