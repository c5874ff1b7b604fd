"""Finds the questions in JSON of any shape. What lies around a question, or inside it, becomes its columns."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from showctl.content.sheets.answer_keys import JOINER
from showctl.content.sheets.cells import is_value, letters, read_heading, read_round, read_value
from showctl.content.sheets.header import field_of
from showctl.content.sheets.number_formats import shown

TEXT_FIELDS = frozenset({"clue", "question", "response", "answer"})
LISTED_FIELDS = frozenset({"choices", "wrong_answers"})
MIN_VALUE_AS_KEY = 10
_CONTAINER = re.compile(r"\w*(?:questions?|clues?|categories|items|results|data|board|game|quiz|rounds|cards)")
_TITLES = ("title", "name")
_CHOICE_TEXTS = ("text", "answer", "option", "choice", "label", "content", "value", "title", "answertext")
_RIGHT_MARKS = ("correct", "iscorrect", "right", "isright")


@dataclass
class Record:
    node: dict[str, Any]
    around: dict[str, Any]
    """The round, grade and category that enclosing objects state."""
    keys: tuple[str, ...]
    """Those that lead to it from the top."""
    in_list: bool
    cells: dict[str, str] = field(default_factory=dict)


def find_records(top: Any, named: Collection[str]) -> tuple[list[dict[str, str]], set[str]]:
    """Each question's cells by header, and the headers that are items of lists. `named` are keys that a user named."""

    def has_text(node: dict[str, Any]) -> bool:
        return any((field_of(key) in TEXT_FIELDS or key in named) and _is_text(value) for key, value in node.items())

    def is_innermost(node: dict[str, Any]) -> bool:
        return sum(not isinstance(value, dict | list) for value in node.values()) > 1 and not any(
            isinstance(value, list) and any(isinstance(item, dict) for item in value) for value in node.values()
        )

    records = list(_walk(top, has_text, {}, (), in_list=False)) or list(_walk(top, is_innermost, {}, (), in_list=False))
    _read_keys(records)
    items: set[str] = set()
    for record in records:
        own = _flattened(record.node, items)
        fields = {field_of(key) for key in own}
        record.cells = {name: _text(value) for name, value in record.around.items() if name not in fields} | own
    return [record.cells for record in records], items


def _is_text(value: Any) -> bool:
    if isinstance(value, dict):
        return isinstance(value.get("text"), str)
    return not isinstance(value, list)


def _walk(
    node: Any, is_record: Callable[[dict[str, Any]], bool], around: dict[str, Any], keys: tuple[str, ...], in_list: bool
) -> Iterator[Record]:
    if isinstance(node, list):
        rounds = bool(keys) and field_of(keys[-1]) == "round" and letters(keys[-1]).endswith("s")
        for number, item in enumerate(node, 1):
            yield from _walk(item, is_record, around | {"round": number} if rounds else around, keys, in_list=True)
    elif isinstance(node, dict) and is_record(node):
        yield Record(node, around, keys, in_list)
    elif isinstance(node, dict):
        inner = around | dict(_stated(node, is_top=not (keys or in_list)))
        for key, value in node.items():
            if isinstance(value, dict | list):
                yield from _walk(value, is_record, inner, (*keys, key), in_list=False)


def _stated(node: dict[str, Any], *, is_top: bool) -> Iterator[tuple[str, Any]]:
    """What an object says of the questions inside it. The outermost title is the game's."""
    for key, value in node.items():
        if isinstance(value, dict | list):
            continue
        if (name := field_of(key)) in ("round", "grade"):
            yield name, value
        elif name in ("category", "subject"):
            yield "category", value
        elif key.casefold() in _TITLES and not is_top:
            heading = read_heading(str(value)) if re.search(r"(?i)round|jeopardy|grade|^final$", str(value)) else None
            yield heading or ("category", value)


def _read_keys(records: list[Record]) -> None:
    """Keys that differ from one question to another say something of them. Each depth is decided for the whole file."""
    for depth in range(max((len(record.keys) for record in records), default=0)):
        deep = [record for record in records if len(record.keys) > depth]
        keys = {record.keys[depth] for record in deep}
        one_each = all(len(record.keys) == depth + 1 and not record.in_list for record in deep)
        meanings = _meanings(keys, one_each=one_each) if len(keys) > 1 else {}
        for record in deep:
            if (key := record.keys[depth]) in meanings and (
                meanings[key] != "category" or "category" not in record.around
            ):
                record.around = record.around | {meanings[key]: key}


def _meanings(keys: set[str], *, one_each: bool) -> dict[str, str]:
    """The field that each key gives. Keys that lead to one question each are its value, or else only its id."""
    headings = {key: heading[0] for key in keys if (heading := read_heading(key))}
    telling = {key for key in keys if key in headings or not _CONTAINER.fullmatch(letters(key))}
    if all(is_value(key) and (read_value(key) or 0) >= MIN_VALUE_AS_KEY for key in keys):
        return dict.fromkeys(keys, "value") if all((read_value(key) or 0) % 5 == 0 for key in keys) else {}
    if telling <= headings.keys() and not one_each:
        return headings
    finals = {key: "round" for key, name in headings.items() if name == "round" and read_round(key) == "final"}
    return finals if one_each else dict.fromkeys(telling, "category") | finals


def _flattened(node: dict[str, Any], items: set[str], prefix: str = "") -> dict[str, str]:
    cells: dict[str, str] = {}
    has_response = any(field_of(key) in ("response", "answer") and _is_text(value) for key, value in node.items())
    for key, value in node.items():
        name = prefix + key
        if isinstance(value, dict):
            cells |= _flattened(value, items, f"{name} ")
        elif not isinstance(value, list):
            cells[name] = _text(value)
        elif (
            (right := _marked_right(value))
            or field_of(key) in LISTED_FIELDS
            or (has_response and key.casefold() == "answers")
        ):
            listed = {f"{name} {number}": _choice_text(item) for number, item in enumerate(value, 1)}
            items.update(listed)
            cells |= listed | ({"correct answer (in words)": right} if right and not has_response else {})
        elif field_of(key) == "answer" and len(value) > 1 and all(isinstance(item, str) for item in value):
            cells |= {name: value[0], "also accept": _text(value[1:])}
        else:
            cells[name] = _text(value)
    return cells


def _marked_right(choices: list[Any]) -> str:
    marked = (
        choice
        for choice in choices
        if isinstance(choice, dict)
        and any(letters(key) in _RIGHT_MARKS and choice[key] in (True, "true") for key in choice)
    )
    return JOINER.join(map(_choice_text, marked))


def _choice_text(choice: Any) -> str:
    if isinstance(choice, dict):
        texts = {letters(key): value for key, value in choice.items()}
        return next((_text(texts[key]) for key in _CHOICE_TEXTS if key in texts), _text(choice))
    return _text(choice)


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    return value if isinstance(value, str) else "" if value is None else shown(value)
