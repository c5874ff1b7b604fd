"""Finds every way in which plain data differs from a msgspec type, and words it for whoever typed it."""

from collections.abc import Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from showctl.content.wording import listed, quoted, suggestion

Keys = tuple[str | int, ...]


class Fault(NamedTuple):
    keys: Keys
    message: str


def faults(value: Any, shape: Any, keys: Keys = ()) -> list[Fault]:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        # Only a struct's own `__post_init__` leaves a cause.
        own = str(error.__cause__) if error.__cause__ else _mismatch(value, shape, keys)
        named = [key for key in value if own.startswith(f"`{key}`")] if isinstance(value, dict) else []
        return list(_within(value, shape, keys)) or [Fault((*keys, *named), own)]
    return []


def _branches(shape: Any) -> list[Any]:
    if get_origin(shape) is Annotated:
        return _branches(get_args(shape)[0])
    if get_origin(shape) in (Union, UnionType):
        return [branch for member in get_args(shape) for branch in _branches(member)]
    return [shape]


def _within(value: Any, shape: Any, keys: Keys) -> Iterator[Fault]:
    branches = _branches(shape)
    structs = [each for each in branches if isinstance(each, type) and issubclass(each, msgspec.Struct)]
    if structs and isinstance(value, dict):
        yield from _in_struct(value, structs, keys)
        return
    for branch in branches:
        origin, members = get_origin(branch), get_args(branch)
        if isinstance(value, dict) and origin in (dict, Mapping):
            for key, item in value.items():
                yield from faults(key, members[0], (*keys, key)) or faults(item, members[1], (*keys, key))
        elif isinstance(value, list) and (origin in (list, set, frozenset, Sequence) or ... in members):
            for index, item in enumerate(value):
                yield from faults(item, members[0], (*keys, index))


def _in_struct(table: dict[str, Any], structs: list[type[msgspec.Struct]], keys: Keys) -> Iterator[Fault]:
    struct = structs[0]
    if tag := struct.__struct_config__.tag_field:
        kinds = {each.__struct_config__.tag: each for each in structs}
        if tag not in table and len(structs) > 1:
            yield Fault(keys, f"`{tag}` is missing. {suggestion('', kinds)}")
            return
        if tag in table and table[tag] not in list(kinds):
            yield Fault((*keys, tag), f"`{tag}` cannot be {quoted(table[tag])}. {suggestion(table[tag], kinds)}")
            return
        struct = kinds.get(table.get(tag), struct)
    fields = {field.encode_name: field for field in msgspec.structs.fields(struct)}
    for key, item in table.items():
        if key in fields:
            yield from faults(item, fields[key].type, (*keys, key))
        elif key != tag and struct.__struct_config__.forbid_unknown_fields:
            yield Fault((*keys, key), f"There is no key {quoted(key)} here. {suggestion(key, fields)}")
    for key, field in fields.items():
        if field.required and key not in table:
            yield Fault(keys, f"`{key}` is missing. Add it, as {_wanted(inspect.type_info(field.type))}.")


def _mismatch(value: Any, shape: Any, keys: Keys) -> str:
    name = next((f"`{key}`" for key in reversed(keys) if isinstance(key, str)), "This")
    if keys and isinstance(keys[-1], int):
        name = f"Item {keys[-1] + 1} of {name}"
    branches = [branch for branch in _branches(shape) if branch is not NoneType]
    if isinstance(value, str) and all(get_origin(branch) is Literal for branch in branches):
        choices = [choice for branch in branches for choice in get_args(branch)]
        return f"{name} cannot be {quoted(value)}. {suggestion(value, choices)}"
    return f"{name} must be {_wanted(inspect.type_info(shape))}, not {_given(value)}."


def _given(value: Any) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f"the text {quoted(value)}"
        case list():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
    return str(value)[:50]


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return _wanted(kind.type)
        case inspect.UnionType():
            wanted = (_wanted(each) for each in kind.types if not isinstance(each, inspect.NoneType))
            return listed(dict.fromkeys(wanted), "or")
        case inspect.LiteralType():
            return listed(map(quoted, kind.values), "or")
        case inspect.BoolType():
            return "true or false, without quotes"
        case inspect.IntType() | inspect.FloatType():
            bounds = {"at least": kind.ge, "above": kind.gt, "at most": kind.le, "below": kind.lt}
            return ("a whole number" if isinstance(kind, inspect.IntType) else "a number") + _bounds(bounds)
        case inspect.StrType():
            form = f" that matches {kind.pattern}" if kind.pattern else ""
            return f"text in quotes{form}{_length(kind, 'characters')}"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)} in [ ]"
        case inspect.CollectionType() if isinstance(kind.item_type, inspect.StructType | inspect.UnionType):
            return f"a list{_length(kind, 'items')} in [ ], or tables with [[double brackets]]"
        case inspect.CollectionType():
            return f"a list in [ ]{_length(kind, 'items')}"
    return "a table"


def _length(kind: inspect.StrType | inspect.CollectionType, unit: str) -> str:
    return _bounds({"at least": kind.min_length, "at most": kind.max_length}, f" {unit}")


def _bounds(bounds: Mapping[str, float | None], unit: str = "") -> str:
    stated = [f"{word} {bound:,}" for word, bound in bounds.items() if bound is not None]
    return f" ({listed(stated)}{unit})" if stated else ""
