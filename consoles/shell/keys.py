"""Where a key goes: to a buzzer, to the form, or to an action. And when the form must let go of the keyboard."""

from collections.abc import Callable
from enum import IntEnum
from time import monotonic

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from consoles.shell.form import Form
from consoles.shell.operator import Operator
from consoles.shell.places import ends_writing, listed_actions
from showctl.protocol.actions import Action
from showctl.protocol.views import View

TYPING_PAUSE_SECONDS = 1.0
"""Somebody who has pressed a key within this time is still typing, and their next letter is not a shortcut."""
FIND_KEY = "/"
JUST_MOVED_ON = "Not done: the show has just moved on. Check what comes next, and press again."
ARROWS = {"Up": -1, "Down": 1, "PgUp": -8, "PgDown": 8}


def key_name(event: QKeyEvent) -> str:
    # As numbers: on Windows the enum has a negative member, and inverting one modifier then drops others too.
    modifiers = event.modifiers().value & ~Qt.KeyboardModifier.KeypadModifier.value
    if event.text() and event.text().isprintable() and not event.text().isalpha() and event.text() != " ":
        # Many layouts need Shift for a digit or a slash.
        modifiers &= ~Qt.KeyboardModifier.ShiftModifier.value
    key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else event.key()
    return QKeySequence(modifiers | key).toString()


class BuzzerState(IntEnum):
    """How much a buzzer's key matters now, from least to most."""

    IDLE = 0
    WAITING = 1
    """A press would be early."""
    OPEN = 2


def buzzer_state(view: View) -> BuzzerState:
    if view.armed:
        return BuzzerState.OPEN
    return BuzzerState.WAITING if any(action.words == ("arm",) for action in view.actions) else BuzzerState.IDLE


class Keys(QObject):
    warned = Signal(str)

    def __init__(self, operator: Operator, form: Form) -> None:
        super().__init__(form)
        self.own: dict[str, Callable[[], object]] = {FIND_KEY: self.find_control}
        """The window's keys, which give no command."""
        self._operator, self._form = operator, form
        self._last_key_time = self._shortcut_time = float("-inf")
        self._shortcut_name = ""
        self._listed: dict[str, str] = {}
        """By key, the label of each control that has been in the list beside the game."""
        self._buzzer_state = BuzzerState.IDLE
        self._releasing_keyboard = False
        form.entry.key_pressed.connect(self._note_stroke)
        form.entry.focus_changed.connect(self._focus_changed)
        form.opened.connect(self._focus_changed)
        operator.viewed.connect(self._follow)
        operator.ticked.connect(self._review)

    def press(self, event: QKeyEvent) -> None:
        """Handles a key that neither a buzzer nor the line being typed in has taken."""
        name, form = key_name(event), self._form
        if form.draft and name in ARROWS:
            form.options.step(ARROWS[name])
        elif event.isAutoRepeat() or (form.draft and self._in_form(name, event)):
            return
        elif own := [does for key, does in self.own.items() if self._is(key, name)]:
            own[0]()
        elif self._operator.source.live:
            self._shortcut(name)

    def find_control(self) -> None:
        """Opens a search of every action, so that those with no key of their own can be reached by keyboard."""
        operator = self._operator
        operator.choose_among(
            "Find a control", lambda: [(action.label, action) for action in operator.actions() if not action.disabled]
        )

    def _in_form(self, name: str, event: QKeyEvent) -> bool:
        form = self._form
        if name == "Esc":
            form.dismiss()
        elif name == "Return":
            form.advance()
        elif name == "Shift+Backtab":
            form.go_back()
        elif name == "Tab" and form.entry.isVisible() and not form.entry.hasFocus():
            form.entry.setFocus()
        elif name == "Tab" and form.draft and not form.draft.last:
            form.advance()
        elif self._operator.typing and form.entry.isHidden() and event.text().isalnum():
            form.entry.insert(event.text())
        else:
            return False
        return True

    def _is(self, key: str, name: str) -> bool:
        return bool(key) and QKeySequence(self._operator.key_for(key)).toString() == name

    def _shortcut(self, name: str) -> None:
        operator = self._operator

        def sharing() -> list[Action]:
            return [action for action in operator.actions() if self._is(action.key, name)]

        # The space bar always does the next thing, even where that has a letter of its own.
        matches = sharing() or [
            action for action in operator.actions() if action.primary and action.inputs and self._is("Space", name)
        ]
        if len(matches) > 1 and sharing():
            labels = dict.fromkeys(action.label.rpartition(": ")[2] for action in matches)
            operator.choose_among(" or ".join(labels), lambda: [(_owner(each), each) for each in sharing()], "Who?")
        elif matches:
            self._choose(matches[0], name)
        elif reason := self._why_nothing(name):
            operator.told.emit(reason, True)

    def _choose(self, action: Action, name: str) -> None:
        operator = self._operator
        before, self._shortcut_time = self._shortcut_time, monotonic()
        repeated, self._shortcut_name = name == self._shortcut_name, name
        if action.group == "main" and not action.inputs and repeated and operator.is_second_press(before):
            return
        if action.primary and self._is("Space", name) and operator.has_just_moved_on:
            operator.told.emit(JUST_MOVED_ON, True)
        # The same key shows the Final's clue.
        elif operator.view and ends_writing(action, operator.view) and operator.is_late_second_press(before):
            operator.told.emit("Writing has only just begun. Press again to call pens down.", True)
        else:
            operator.choose(action)

    def _why_nothing(self, name: str) -> str:
        """For a key that the operator has reason to expect something of."""
        operator = self._operator
        if self._is("Space", name):
            primary = next((action for action in operator.actions() if action.primary and action.key), None)
            return f"Press {operator.key_for(primary.key)} for “{primary.label}”." if primary else ""
        label = next((label for key, label in self._listed.items() if self._is(key, name)), "")
        return label and f"“{label}” is not available now."

    def _note_stroke(self, event: QKeyEvent) -> None:
        # Presses of open buzzers are not typing, or they would keep the keyboard with the form.
        if not (self._buzzer_state is BuzzerState.OPEN and key_name(event).upper() in self._operator.buzzers.keys):
            self._last_key_time = monotonic()

    def _focus_changed(self) -> None:
        form = self._form
        self._releasing_keyboard = False
        unseen_entry = form.entry.isHidden() and form.options.isVisible() and not self._buzzer_state
        self._operator.typing = form.draft is not None and (form.entry.hasFocus() or unseen_entry)
        self._warn()

    def _follow(self, view: View) -> None:
        self._listed |= {action.key: action.label for action in listed_actions(view)}
        state = buzzer_state(view) if self._operator.buzzers.keys else BuzzerState.IDLE
        self._releasing_keyboard = bool(state) and (self._releasing_keyboard or state > self._buzzer_state)
        self._buzzer_state = state
        self._review()

    def _review(self) -> None:
        form = self._form
        if form.draft and monotonic() - self._last_key_time >= TYPING_PAUSE_SECONDS:
            if not form.offered:
                form.close_overtaken()
            elif self._releasing_keyboard and self._operator.typing:
                form.window().setFocus()
                self._focus_changed()
        self._warn()

    def _warn(self) -> None:
        form, warning = self._form, ""
        if self._buzzer_state and self._operator.typing:
            warning = "Keyboard buzzers are off while you type."
        elif form.entry.isVisible() and self._buzzer_state:
            warning = "The keyboard is being used for buzzers. Press Tab to keep typing."
        self.warned.emit(warning)


def _owner(action: Action) -> str:
    return action.label.rpartition(": ")[0] or action.label
