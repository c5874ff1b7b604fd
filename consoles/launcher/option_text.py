"""An option's value as a line of text, by its declared type, so that any format's options can be edited."""

import re
from contextlib import suppress
from typing import Any

import tomlkit
from msgspec import inspect

LISTS = (inspect.VarTupleType, inspect.ListType)
NUMBERS = (inspect.IntType, inspect.FloatType)
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


def bare(kind: inspect.Type) -> inspect.Type:
    return bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def as_text(value: Any, kind: inspect.Type) -> str:
    """Writes a value as one line, with commas between a list's items and semicolons between lists."""
    kind = bare(kind)
    if isinstance(kind, inspect.UnionType):
        kind = next((each for each in kind.types if isinstance(bare(each), LISTS)), kind)
        kind = bare(kind)
    if isinstance(value, list | tuple) and isinstance(kind, LISTS):
        return ("; " if _holds_lists(kind.item_type) else ", ").join(as_text(each, kind.item_type) for each in value)
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table.as_string()
    return "" if value is None else value if isinstance(value, str) else tomlkit.item(value).as_string()


def from_text(text: str, kind: inspect.Type) -> Any:
    """Parses a value, or raises `ValueError`. Whether the value is in range is for the check to say."""
    kind, text = bare(kind), text.strip()
    if isinstance(kind, inspect.UnionType):
        for each in kind.types:
            with suppress(ValueError):
                return from_text(text, each)
    elif isinstance(kind, inspect.StrType):
        return text
    elif isinstance(kind, inspect.LiteralType):
        return next((value for value in kind.values if str(value).casefold() == text.casefold()), text)
    elif isinstance(kind, NUMBERS):
        return number(text, whole=isinstance(kind, inspect.IntType))
    elif isinstance(kind, LISTS):
        return [from_text(part, kind.item_type) for part in _parts(text, kind.item_type) if part.strip()]
    try:
        return tomlkit.value(text).unwrap()
    except tomlkit.exceptions.TOMLKitError:
        raise ValueError(f"'{text}' cannot be used here.") from None


def number(text: str, *, whole: bool = False) -> int | float:
    plain = THOUSANDS.sub("", text.lstrip("$£€")).replace(",", ".")
    if re.fullmatch(r"-?\d{1,15}", plain):
        return int(plain)
    if not whole and re.fullmatch(r"-?\d{0,15}\.\d{1,15}", plain):
        return float(plain)
    raise ValueError(f"'{text}' is not a {'whole ' if whole else ''}number.")


def _holds_lists(kind: inspect.Type) -> bool:
    kind = bare(kind)
    return any(map(_holds_lists, kind.types)) if isinstance(kind, inspect.UnionType) else isinstance(kind, LISTS)


def _parts(text: str, item: inspect.Type) -> list[str]:
    if _holds_lists(item):
        return text.split(";")
    if isinstance(bare(item), NUMBERS):
        # `1,500, 2,500` and `25,000` have thousands in them, while `200,400,600` is three numbers.
        spaced = re.search(r"\s|,0\d\d", text)
        return re.split(r"[,;\s]+", THOUSANDS.sub("", text) if spaced else text)
    return re.split(r"[,;]", text)
