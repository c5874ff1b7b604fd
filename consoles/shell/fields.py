"""The parts of the form: a line to type in, a list of options, and a keypad for a tablet."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QListWidgetItem, QScroller, QWidget

from consoles import style
from consoles.painting import text_height
from consoles.shell.buttons import MIN_TOUCH_PIXELS, Button
from consoles.shell.operator import Operator
from consoles.shell.options import Option

LIST_SHEET = f"""
QListWidget {{ background: transparent; border: none; outline: none; }}
QListWidget::item {{ color: {style.TEXT}; background: {style.RAISED}; border-radius: 6px; padding: 5px 6px; }}
QListWidget::item:selected {{ background: {style.BLUE}; }}
"""
EDITING_LETTERS = Qt.Key.Key_A, Qt.Key.Key_C, Qt.Key.Key_V, Qt.Key.Key_X, Qt.Key.Key_Y, Qt.Key.Key_Z


class Entry(QLineEdit):
    """The form's text field, which is the only widget of a console that ever holds the focus."""

    focus_changed = Signal(bool)
    key_pressed = Signal(object)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_changed.emit(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # On Linux, Qt would take keys such as Ctrl+D for editing, and they are the console's shortcuts.
        is_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        if is_control and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and event.key() not in EDITING_LETTERS:
            event.ignore()
        # The key that opened the form may still be down.
        elif not (event.isAutoRepeat() and event.text().isprintable() and event.text()):
            self.key_pressed.emit(event)
            super().keyPressEvent(event)


class OptionList(QListWidget):
    def __init__(self, *, touch: bool) -> None:
        super().__init__()
        self.options: list[Option] = []
        self._touch = touch
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet(LIST_SHEET)
        self.setFont(style.font(22 if touch else 15))
        self.setSpacing(2)
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(MIN_TOUCH_PIXELS)
        if touch:
            QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)

    @property
    def chosen(self) -> Option | None:
        return self.options[self.currentRow()] if 0 <= self.currentRow() < len(self.options) else None

    def offer(self, options: list[Option], words: tuple[str, ...] | None) -> None:
        """Lists the options, and marks the one with those words, if it is there."""
        if options != self.options:
            self.clear()
            self.options = options
            for option in options:
                QListWidgetItem(f"{option.code}   {option.label}".strip(), self)
            self._fit_rows()
        self.setCurrentRow(next((index for index, option in enumerate(options) if option.words == words), -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Sets each row's height. Qt's own forgets the padding, and then cuts a wrapped label short."""
        for item in map(self.item, range(self.count())):
            height = text_height(item.text(), self.width() - 40, self.font().pixelSize()) + 12
            item.setSizeHint(QSize(MIN_TOUCH_PIXELS, max(height, MIN_TOUCH_PIXELS) if self._touch else height))

    def step(self, rows: int) -> None:
        self.setCurrentRow(max(0, min(self.count() - 1, self.currentRow() + rows)))


class Keypad(QWidget):
    """A number pad of three rows, so that it fits beside the clue on a tablet either way up."""

    def __init__(self, operator: Operator, entry: QLineEdit) -> None:
        super().__init__()
        self.maximum = 0
        self._entry = entry
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for index, text in enumerate(("1", "2", "3", "Delete", "4", "5", "6", "Max", "7", "8", "9", "0")):
            button = Button(operator, text, size=28 if text.isdigit() else 18)
            button.guarded = False
            button.clicked.connect(lambda _=False, text=text: self._press_key(text))
            layout.addWidget(button, *divmod(index, 4))
            layout.setColumnStretch(index % 4, 1)

    def _press_key(self, text: str) -> None:
        if text == "Delete":
            self._entry.backspace()
        elif text == "Max":
            self._entry.selectAll()
            self._entry.insert(str(self.maximum))
        else:
            self._entry.insert(text)
