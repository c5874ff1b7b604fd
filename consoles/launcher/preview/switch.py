"""A row of buttons, of which one is down."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QWidget

from consoles.launcher.widgets import push_button
from consoles.layouts import row


class Switch(QWidget):
    def __init__(self, choices: Mapping[Any, str], changed: Callable[[], object]) -> None:
        super().__init__()
        self.value = next(iter(choices))
        self._changed, group = changed, QButtonGroup(self)
        self._buttons = {
            value: push_button(text, partial(self.choose, value), tone="quiet") for value, text in choices.items()
        }
        for button in self._buttons.values():
            button.setCheckable(True)
            group.addButton(button)
        self._buttons[self.value].setChecked(True)
        self.setLayout(row(*self._buttons.values(), gap=2))

    def choose(self, value: object) -> None:
        self.value = value
        self._buttons[value].setChecked(True)
        self._changed()
