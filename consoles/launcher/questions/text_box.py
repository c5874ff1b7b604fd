"""A field of the question form, which grows with its text."""

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from consoles.launcher.questions.grid import local_files
from showctl.offline import pasting

MAX_LINES = 6
UNDOING = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
Key, Modifier = Qt.Key, Qt.KeyboardModifier


class TextBox(QPlainTextEdit):
    edited = Signal(str)
    focused = Signal()
    stepped = Signal(int)
    """Tab or Enter asks for the next field, and Shift+Tab for the one before."""
    escaped = Signal()
    given = Signal(QMimeData)
    """What was pasted or dropped is a file, a picture or several questions, and so not for this field."""

    def __init__(self, name: str, hint: str = "", *, lines: int = 1, is_list: bool = False) -> None:
        """In a list, Enter begins a line. Elsewhere that is Shift+Enter."""
        super().__init__()
        self._lines, self._is_list, self._setting = lines, is_list, False
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        # The editor's own undo takes back typing too.
        self.setUndoRedoEnabled(False)
        self.textChanged.connect(self._changed)
        self._fit()

    def show_text(self, text: str) -> None:
        """Shows this text, and emits nothing."""
        if text != self.toPlainText():
            self._setting = True
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self._setting = False

    def begin(self, typed: str = "") -> None:
        """Takes the keyboard. What has been typed already replaces the text, as in a spreadsheet."""
        self.setFocus()
        if typed:
            self.selectAll()
            self.insertPlainText(typed)
        else:
            self.moveCursor(QTextCursor.MoveOperation.End)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and any(map(event.matches, UNDOING))
        ):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_return = event.key(), event.key() in (Key.Key_Return, Key.Key_Enter)
        if is_return and (self._is_list or event.modifiers() & Modifier.ShiftModifier):
            self.insertPlainText("\n")
        elif is_return or key == Key.Key_Tab:
            self.stepped.emit(1)
        elif key == Key.Key_Backtab:
            self.stepped.emit(-1)
        elif key == Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def canInsertFromMimeData(self, data: QMimeData) -> bool:
        return data.hasText() or data.hasImage() or bool(local_files(data))

    def insertFromMimeData(self, data: QMimeData) -> None:
        text = data.text()
        if local_files(data) or (data.hasImage() and not text) or (not self._is_list and pasting.is_block(text)):
            self.given.emit(data)
        else:
            # A spreadsheet ends even one cell with a line break.
            self.insertPlainText(text.rstrip("\r\n").replace("\t", "\n" if self._is_list else "    "))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _changed(self) -> None:
        self._fit()
        if not self._setting:
            self.edited.emit(self.toPlainText())

    def _fit(self) -> None:
        lines = min(max(self._lines, round(self.document().size().height())), MAX_LINES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 24)
