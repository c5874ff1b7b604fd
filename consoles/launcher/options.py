"""A form for a format's options, built from their declarations: the common ones, each round's, and the rest."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec import inspect
from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QWidget

from consoles import style
from consoles.launcher.draft import Table
from consoles.launcher.faults import key_title
from consoles.launcher.option_text import LISTS, as_text, bare, from_text
from consoles.launcher.widgets import FieldMessage, Menu, checkbox, field, paragraph, text_field
from consoles.layouts import Item, column, holder
from showctl.offline import max_rounds, with_rounds

Changed = Callable[[Table], object]
"""Takes options by name. A value is None if it is back to what it would be anyway."""


class Option:
    """What a format declares about one option."""

    def __init__(self, declared: inspect.Field) -> None:
        described = declared.type if isinstance(declared.type, inspect.Metadata) else None
        about = (described and described.extra_json_schema) or {}
        self.name, self.kind = declared.encode_name, bare(declared.type)
        self.key = f"options.{self.name}"
        self.title: str = about.get("title") or key_title(self.name)
        self.help: str = about.get("description", "")
        self.extra: Table = (described and described.extra) or {}


class OptionsForm:
    def __init__(
        self, format_name: str, preset: msgspec.Struct, inherited: Table, own: Table, changed: Changed
    ) -> None:
        shape = inspect.type_info(type(preset))
        assert isinstance(shape, inspect.StructType)
        self._format, self._type, self._changed = format_name, type(preset), changed
        self._usual = _plain(preset) | inherited
        self._values = self._usual | own
        self._options = [Option(each) for each in shape.fields]
        self._lines: dict[Option, QWidget] = {}
        self._faulty: Collection[str] = ()
        self.rounds = self._round_count()
        by_round = [each for each in self._options if "each" in each.extra] if self.rounds else []
        self._by_round = sorted(by_round, key=lambda each: not isinstance(_item_kind(each), inspect.StrType))
        rest = [each for each in self._options if each not in by_round]
        marked = any(each.extra.get("common") for each in self._options)
        self._common = [each for each in rest if each.extra.get("common") or not marked]
        self._advanced = [each for each in rest if each not in self._common]

    @property
    def advanced_keys(self) -> set[str]:
        return {option.key for option in self._advanced}

    def common(self) -> list[QWidget]:
        return [self._line(option) for option in self._common]

    def advanced(self) -> list[QWidget]:
        return [self._line(option) for option in self._advanced]

    def round_fields(self, rebuild: Callable[[], object]) -> Iterator[Item]:
        """Yields how many rounds there are, and a table with a line for each."""
        if not self._by_round:
            return
        word = self._by_round[0].extra["each"]

        def set_count(count: int) -> None:
            if (options := self._typed()) is not None:
                self._save(_plain(with_rounds(self._format, options, count)))
            rebuild()

        if (most := max_rounds(self._format, self._typed())) > 1:
            yield field(f"{word}s", Menu({count: str(count) for count in range(1, most + 1)}, self.rounds, set_count))
        grid = QGridLayout()
        grid.setSpacing(6)
        grid.setContentsMargins(0, 0, 0, 0)
        table = holder(grid)
        for index in range(self.rounds):
            grid.addWidget(style.label(f"{word} {index + 1}", "dim"), index + 1, 0)
        messages = []
        for place, option in enumerate(self._by_round, 1):
            grid.addWidget(style.label(option.title, "caption"), 0, place)
            kind = _item_kind(option)
            grid.setColumnStretch(
                place, 5 if isinstance(kind, LISTS) else 4 if isinstance(kind, inspect.StrType) else 2
            )
            for index in range(self.rounds):
                text = as_text(self._each_round(option)[index], kind)
                entry, message = parsed_entry(
                    text, partial(self._retype_round, option, index), "" if index else option.key
                )
                entry.setAccessibleName(f"{option.title}, {word.lower()} {index + 1}")
                entry.setToolTip(option.help)
                grid.addWidget(entry, index + 1, place)
                messages.append(message)
        help = paragraph(
            " ".join(f"{each.title}: {each.help[:1].lower()}{each.help[1:]}." for each in self._by_round[1:]), "dim"
        )
        help.setFont(style.font(13, 400))
        yield column(table, *messages, help, gap=4)

    def show_those_that_apply(self, faulty: Collection[str] | None = None) -> None:
        """Hides each option that means nothing as the others stand, unless its key is among `faulty`."""
        self._faulty = self._faulty if faulty is None else faulty
        options = self._typed()
        for option, line in self._lines.items():
            applies = option.extra.get("applies")
            line.setVisible(not applies or options is None or option.key in self._faulty or bool(applies(options)))

    def _typed(self) -> msgspec.Struct | None:
        """The options as the format has them, unless one is faulty."""
        with suppress(msgspec.ValidationError):
            known = {option.name: self._values[option.name] for option in self._options if option.name in self._values}
            return msgspec.convert(known, self._type)
        return None

    def _round_count(self) -> int:
        """None while an option is faulty, and each list then has one field."""
        if (options := self._typed()) is None:
            return 0
        self._values |= _plain(with_rounds(self._format, options, None))
        return max((len(self._values[each.name]) for each in self._options if "each" in each.extra), default=0)

    def _each_round(self, option: Option) -> list[Any]:
        items = list(self._values[option.name])
        return items + (items[-1:] or [None]) * (self.rounds - len(items))

    def _save(self, changes: Table) -> None:
        self._values |= changes
        self._changed({name: None if value == self._usual.get(name) else value for name, value in changes.items()})
        self.show_those_that_apply()

    def _set(self, option: Option, value: object) -> None:
        self._save({option.name: value})

    def _line(self, option: Option) -> QWidget:
        kind, value, help = option.kind, self._values.get(option.name), option.help
        if isinstance(kind, inspect.BoolType):
            box = checkbox("Yes", value is True, partial(self._set, option))
            line: QLayout = field(option.title, box, help=help, key=option.key)
        elif isinstance(kind, inspect.LiteralType):
            labels = option.extra.get("labels", {})
            choices = {each: labels.get(each) or str(each).replace("-", " ").capitalize() for each in kind.values}
            line = field(option.title, Menu(choices, value, partial(self._set, option)), help=help, key=option.key)
        else:
            if isinstance(item := _item_kind(option), inspect.LiteralType):
                help = f"{help}: {', '.join(map(str, item.values))}".removeprefix(": ")
            line = parsed_field(option.title, as_text(value, kind), partial(self._retype, option), help, key=option.key)
        self._lines[option] = holder(line)
        return self._lines[option]

    def _retype(self, option: Option, text: str) -> str:
        """Saves typed text as an option's value, and gives it back tidied. An emptied number returns to the usual."""
        emptiable = isinstance(option.kind, inspect.StrType | inspect.CollectionType)
        value = from_text(text, option.kind) if text or emptiable else self._usual.get(option.name)
        self._set(option, value)
        return as_text(value, option.kind)

    def _retype_round(self, option: Option, index: int, text: str) -> str:
        if not text:
            raise ValueError(f"“{option.title}” cannot be empty.")
        items = self._each_round(option)
        items[index] = from_text(text, _item_kind(option))
        self._set(option, [item for item in items if item is not None])
        return as_text(items[index], _item_kind(option))


def parsed_entry(text: str, take: Callable[[str], str], key: str, hint: str = "") -> tuple[QLineEdit, FieldMessage]:
    """Makes a box whose text is parsed, and the message that is to stand under it.

    `take` gives the text as it was understood, or raises `ValueError`, which the message shows.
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
    return entry, message


def parsed_field(
    title: str, text: str, take: Callable[[str], str], help: str = "", *, key: str, hint: str = ""
) -> QLayout:
    """Makes a line of a form from a `parsed_entry`."""
    entry, message = parsed_entry(text, take, key, hint)
    return field(title, entry, help=help, key=message)


def _plain(value: object) -> Table:
    """With lists for tuples, as a file has them."""
    plain: Table = msgspec.json.decode(msgspec.json.encode(value))
    return plain


def _item_kind(option: Option) -> inspect.Type:
    return bare(option.kind.item_type) if isinstance(option.kind, LISTS) else inspect.AnyType()
