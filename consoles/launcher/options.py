"""A form for a format's options, built from their declared types."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec
from msgspec import inspect
from PySide6.QtWidgets import QLayout, QLineEdit

from consoles.launcher.draft import Table
from consoles.launcher.faults import key_title
from consoles.launcher.option_text import as_text, bare, from_text
from consoles.launcher.widgets import FieldMessage, Menu, checkbox, field, text_field

Changed = Callable[[str, object], None]
"""Takes an option's name and its value, which is None if it is back to what it would be anyway."""


def option_fields(preset: msgspec.Struct, inherited: Table, own: Table, changed: Changed) -> Iterator[QLayout]:
    """Yields a field for each option.

    Lists of names that are often empty, such as helpers, come first: they are the likeliest to be changed.
    """
    shape = inspect.type_info(type(preset))
    assert isinstance(shape, inspect.StructType)
    usual = msgspec.json.decode(msgspec.json.encode(preset)) | inherited

    def save(name: str, value: object) -> None:
        changed(name, None if value == usual.get(name) else value)

    for option in sorted(shape.fields, key=lambda each: not _lists_names(each)):
        name, kind = option.encode_name, bare(option.type)
        about = (option.type.extra_json_schema or {}) if isinstance(option.type, inspect.Metadata) else {}
        title = about.get("title") or key_title(name)
        help, value = about.get("description", ""), own.get(name, usual.get(name))
        key = f"options.{name}"
        if isinstance(kind, inspect.BoolType):
            yield field(title, checkbox("Yes", value is True, partial(save, name)), help=help, key=key)
        elif isinstance(kind, inspect.LiteralType):
            choices = {each: str(each).replace("-", " ").capitalize() for each in kind.values}
            yield field(title, Menu(choices, value, partial(save, name)), help=help, key=key)
        else:
            yield parsed_field(
                title, as_text(value, kind), partial(_retype, kind, usual.get(name), partial(save, name)), help, key=key
            )


def parsed_field(
    title: str, text: str, take: Callable[[str], str], help: str = "", *, key: str, hint: str = ""
) -> QLayout:
    """Makes a text field whose value is parsed.

    `take` gives the text as it was understood, or raises `ValueError`, which is shown under the field.
    """

    def typed(text: str) -> None:
        try:
            entry.setText(take(text))
        except ValueError as error:
            message.refuse(f"{error} It has not been saved.")
        else:
            message.refuse("")

    entry: QLineEdit = text_field(text, typed, hint)
    message: FieldMessage = FieldMessage(entry, key)
    return field(title, entry, help=help, key=message)


def _retype(kind: inspect.Type, usual: Any, save: Callable[[object], None], text: str) -> str:
    """Saves typed text as an option's value, and gives it back tidied. An emptied number returns to the usual one."""
    emptiable = isinstance(kind, inspect.StrType | inspect.CollectionType)
    value = from_text(text, kind) if text or emptiable else usual
    save(value)
    return as_text(value, kind)


def _lists_names(option: inspect.Field) -> bool:
    kind = bare(option.type)
    texts = isinstance(kind, inspect.VarTupleType) and isinstance(bare(kind.item_type), inspect.StrType)
    return texts and option.default == ()
