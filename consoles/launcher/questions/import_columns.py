"""The columns of a file that is being imported, each with what it is read as."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs
from PySide6.QtCore import Signal

from consoles import style
from consoles.launcher.widgets import ContentArea, Menu, checkbox, paragraph
from consoles.layouts import Item, column, row
from showctl.offline import SEVERAL_COLUMNS, ReadAs, Tried

FIELDS = {
    "": "Not used",
    "clue": "Clue",
    "response": "Response",
    "category": "Category",
    "value": "Value",
    "round": "Round",
    "grade": "Grade",
    "choices": "A choice",
    "wrong_answers": "A wrong answer",
    "accept": "Also accept",
    "reject": "Do not accept",
    "daily_double": "Daily Double",
    "crowd": "For the crowd",
    "media": "Picture or clip",
    "answer_media": "Answer’s media",
    "notes": "Notes",
}
ANSWER_KEYS = {
    None: "Work it out from the file",
    "text": "In its own words",
    "from-1": "By letter, or number from 1",
    "from-0": "By number from 0",
}
ENCODINGS = {
    None: "Unicode or Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "mac_roman": "Old Mac",
    "shift_jis": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
MENU_WIDTH = 170
MAX_EXAMPLE_CHARACTERS = 60


class ImportColumns(ContentArea):
    changed = Signal(object)
    """How the file is to be read now."""

    def __init__(self) -> None:
        super().__init__()
        self.read_as = ReadAs()
        self._first: Tried | None = None
        self._fields: dict[int, str] = {}
        self._menus: dict[int, Menu] = {}
        self._has_header = True

    @property
    def is_complete(self) -> bool:
        return not self._fields or {"clue", "response"} <= set(self._fields.values())

    def present(self, tried: Tried) -> None:
        """The columns stay as they were first found, so that a correction moves nothing under the pointer."""
        if self._first is None or self.read_as.encoding != self._first.sheet.read_as.encoding:
            self._first, self._has_header = tried, tried.has_header
            self._fields = {each.index: each.field for each in tried.columns}
            self.fill(*self._items(tried), None, gap=10)

    def _items(self, tried: Tried) -> Iterator[Item]:
        if not tried.columns:
            yield paragraph(
                f"This is {tried.sheet.shape}, which has no columns to correct." if not tried.refusal else "", "dim"
            )
        elif tried.refusal or not tried.has_header:
            yield checkbox("The first row is headings", tried.has_header, self._set_header)
        self._menus = {}
        for each in tried.columns:
            fields = FIELDS | {each.field: FIELDS.get(each.field) or each.field.replace("_", " ").capitalize()}
            menu = self._menus[each.index] = Menu(fields, each.field, partial(self._set_field, each.index))
            menu.setFixedWidth(MENU_WIDTH)
            menu.setAccessibleName(f"Column {each.top or each.index + 1}")
            title, example = (
                paragraph(" ".join(text.split())[:MAX_EXAMPLE_CHARACTERS]) for text in (each.top, each.example)
            )
            example.setFont(style.font(13, 400))
            style.restyle(example, "kind", "dim")
            for label in (title, example):
                label.setWordWrap(False)
            words = column(title, example, gap=0)
            yield row(words, menu, grow=words)
        if tried.columns and "wrong_answers" not in self._fields.values():
            yield self._setting("The right choice is given", "answer_key", ANSWER_KEYS)
        if tried.sheet.path.suffix.casefold() in (".csv", ".tsv", ".txt"):
            yield self._setting("If letters look wrong, the file is", "encoding", ENCODINGS)

    def _setting(self, title: str, name: str, choices: dict[str | None, str]) -> Item:
        menu = Menu(choices, getattr(self.read_as, name), lambda value: self._change(**{name: value}))
        menu.setAccessibleName(title)
        return column(style.label(title, "caption"), menu, gap=2)

    def _set_header(self, has_header: bool) -> None:
        self._has_header = has_header
        self.confirm()

    def _set_field(self, index: int, field: str) -> None:
        """A field that takes one column leaves the column that had it. The clue and the response change places."""
        before, self._fields[index] = self._fields[index], field
        for other in self._fields:
            if other != index and field and self._fields[other] == field and field not in SEVERAL_COLUMNS:
                self._fields[other] = before if {before, field} == {"clue", "response"} else ""
                self._menus[other].offer(FIELDS, self._fields[other])
        self.confirm()

    def confirm(self) -> None:
        """Has the file read by the columns as they stand here."""
        assert self._first
        self._change(columns=self._first.corrected(self._fields, has_header=self._has_header))

    def _change(self, **settings: object) -> None:
        self.read_as = structs.replace(self.read_as, **settings)
        self.changed.emit(self.read_as)
