"""The on-air phrases that a show rewords, and a menu of the rest."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtWidgets import QLineEdit

from consoles.launcher.options import parsed_field
from consoles.launcher.widgets import ContentArea, Menu, paragraph
from consoles.layouts import Item
from showctl.offline import listed

PLACEHOLDER = re.compile(r"\{\w*\}")
MAX_PHRASE_CHARACTERS = 200


class WordingFields(ContentArea):
    def __init__(
        self, phrases: Mapping[str, str], own: Mapping[str, str], changed: Callable[[str, str | None], object]
    ) -> None:
        super().__init__()
        self._phrases, self._own, self._changed = phrases, dict(own), changed
        self._build()

    def _build(self) -> None:
        self.fill(*self._items(), gap=10)

    def _items(self) -> Iterator[Item]:
        for key, text in self._own.items():
            usual = self._phrases.get(key, key)
            yield parsed_field(usual, text, partial(self._take, key), key=f"branding.wording.{key}", hint=usual)
        others = {key: usual for key, usual in self._phrases.items() if key not in self._own}
        menu = Menu({"": "Reword a phrase…"} | others, "", self._add)
        menu.setAccessibleName("Reword a phrase")
        yield menu
        yield paragraph("Words in {braces} are filled in on air. Empty a field to go back to the usual words.", "dim")

    def _add(self, key: str) -> None:
        if key:
            self._own[key] = ""
            self._build()
            [entry for entry in self.findChildren(QLineEdit) if entry.isVisible()][-1].setFocus()

    def _take(self, key: str, text: str) -> str:
        known = PLACEHOLDER.findall(key)
        if unknown := [each for each in PLACEHOLDER.findall(text) if each not in known]:
            raise ValueError(
                f"This phrase cannot fill in {unknown[0]}." + (f" It has {listed(known)}." if known else "")
            )
        if len(text) > MAX_PHRASE_CHARACTERS:
            raise ValueError(f"A phrase has up to {MAX_PHRASE_CHARACTERS} characters.")
        self._own[key] = text
        self._changed(key, text or None)
        return text
