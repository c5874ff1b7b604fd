"""The small parts that the launcher's pages share."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from consoles import style
from consoles.layouts import Item, column, holder, row
from showctl.errors import Unusable

LABEL_WIDTH = 150
HERE = Path(__file__).parent.as_posix()
FORM_STYLE = f"""
QCheckBox {{ spacing: 10px; outline: none; }}
QCheckBox::indicator {{
    width: 18px; height: 18px; border: 1px solid {style.DIM}; border-radius: 4px; background: {style.BACKGROUND};
}}
QCheckBox::indicator:checked {{ background: {style.BLUE}; border-color: {style.BLUE}; image: url("{HERE}/tick.svg"); }}
QCheckBox::indicator:focus {{ border-color: {style.SKY}; }}
QRadioButton {{ spacing: 10px; outline: none; }}
QRadioButton::indicator {{
    width: 18px; height: 18px; border: 1px solid {style.DIM}; border-radius: 10px; background: {style.BACKGROUND};
}}
QRadioButton::indicator:checked {{
    width: 8px; height: 8px; border: 6px solid {style.BLUE}; background: {style.TEXT};
}}
QRadioButton::indicator:focus {{ border-color: {style.SKY}; }}
QFrame[kind="card"] {{ background: {style.RAISED}; border-radius: 6px; }}
QPushButton[tone="quiet"]:disabled {{ background: transparent; border-color: transparent; }}
QMenu {{ background: {style.RAISED}; border: 1px solid {style.LINE}; padding: 4px; }}
QMenu::item {{ padding: 6px 18px; }}
QMenu::item:selected {{ background: {style.BLUE}; }}
*[faulty="true"], *[faulty="true"]:focus {{ border-color: {style.ERROR}; }}
QComboBox::drop-down {{ border: none; width: 30px; }}
QComboBox::down-arrow {{ image: url("{HERE}/arrow.svg"); width: 12px; height: 12px; }}
"""
SHEETS = "Questions (*.xlsx *.xls *.ods *.csv *.tsv *.txt *.json *.jsonl *.html *.siq);;All files (*)"


def push_button(text: str, action: Callable[[], object], *, primary: bool = False, tone: str = "") -> QPushButton:
    made = style.button(text, primary=primary, tone=tone)
    # On macOS a click leaves the focus where it was, and so a field that is being typed in unsaved.
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    made.clicked.connect(lambda: action())
    return made


def paragraph(text: str = "", kind: str = "") -> QLabel:
    """Makes a label that wraps, and never widens its page, however long a word is."""
    made = style.label(text, kind, wrap=True)
    policy = made.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    made.setSizePolicy(policy)
    return made


class ShortenedLabel(QLabel):
    """One line that ends in an ellipsis where it has no room."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def text_field(value: object, changed: Callable[[str], object], hint: str = "") -> QLineEdit:
    """Makes a one-line field, which calls `changed` when an edit is finished."""
    made = QLineEdit("" if value is None else str(value))
    made.setPlaceholderText(hint)
    made.setCursorPosition(0)
    made.setAcceptDrops(False)

    def finished() -> None:
        if made.isModified():
            made.setModified(False)
            changed(made.text().strip())

    made.editingFinished.connect(finished)
    return made


def checkbox(text: str, checked: bool, changed: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(text.replace("&", "&&"))
    made.setChecked(checked)
    made.toggled.connect(changed)
    return made


class FieldMessage(QLabel):
    """What is wrong with a field, under that field. What has been typed and not saved comes before the check's word."""

    def __init__(self, control: QWidget, key: str) -> None:
        super().__init__()
        self.key, self._control = key, control
        self._refusal, self._found = "", ("", "")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.hide()

    @property
    def is_refusing(self) -> bool:
        return bool(self._refusal)

    def refuse(self, text: str) -> None:
        self._refusal = text
        self._refresh()

    def report(self, text: str, level: str) -> None:
        self._found = text, level
        self._refresh()

    def _refresh(self) -> None:
        text, level = (self._refusal, "error") if self._refusal else self._found
        self.setText(text)
        self.setVisible(bool(text))
        self._control.setAccessibleDescription(text)
        style.restyle(self, "kind", level)
        style.restyle(self._control, "faulty", bool(text) and level == "error")


def field(name: str, control: QWidget, *beside: Item, help: str = "", key: str | FieldMessage = "") -> QBoxLayout:
    """One line of a form. `key` names it for the check's problems, or is the message that is to stand under it."""
    control.setAccessibleName(name)
    title = style.label(name, "dim", wrap=True)
    title.setFixedWidth(LABEL_WIDTH)
    title.setContentsMargins(0, 7 if beside or isinstance(control, QLineEdit | QComboBox | QPlainTextEdit) else 1, 0, 0)
    title.setAlignment(Qt.AlignmentFlag.AlignTop)
    body = column(row(control, *beside, grow=control), gap=4)
    if key:
        body.addWidget(key if isinstance(key, FieldMessage) else FieldMessage(control, key))
    if help:
        body.addWidget(note := paragraph(help, "dim"))
        note.setFont(style.font(13, 400))
    return row(title, body, grow=body, gap=12)


def panel(title: str, *items: Item) -> QWidget:
    made = style.frame()
    made.setLayout(column(*([style.label(title.upper(), "caption")] if title else []), *items, gap=12, margin=18))
    return made


def choose_file(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), kinds)
    return Path(name) if name else None


def open_outside(path: Path) -> None:
    if not path.exists():
        raise Unusable(f"There is no file {path}.")
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute())):
        raise Unusable(f"No program on this computer opens {path.name}. It is in {path.absolute().parent}.")


class Menu(QComboBox):
    def __init__(self, choices: Mapping[Any, str], value: object, changed: Callable[[Any], object]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(choices, value)
        self.activated.connect(lambda: changed(self.value))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def offer(self, choices: Mapping[Any, str], value: object) -> None:
        """Sets the choices and the current one. A value that a file has, and the menu has not, is shown as it is."""
        self._values = list(choices)
        self.clear()
        self.addItems(list(choices.values()))
        if value not in self._values:
            self._values.append(value)
            self.addItem(str(value))
        self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignores the wheel, so that scrolling a page does not change the show."""
        event.ignore()


class NameList(QPlainTextEdit):
    """A box for names, one to a line, so that a spreadsheet's column can be pasted in."""

    def __init__(self, names: list[str]) -> None:
        super().__init__("\n".join(names))
        self.setPlaceholderText("Ana\nBen\nCy")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setFixedHeight(116)

    @property
    def names(self) -> list[str]:
        return [line for line in self.lines if line]

    @property
    def lines(self) -> list[str]:
        """With the empty ones, where a name may be about to be typed."""
        return [line.strip() for line in f"{self.toPlainText()}\n".replace("\t", "\n").splitlines()]


class Choice(QWidget):
    """A few things to choose one of, all in sight."""

    def __init__(self, choices: Mapping[str, str], value: str) -> None:
        super().__init__()
        self._buttons: dict[str, QRadioButton] = {}
        self._lines = column()
        self.setLayout(self._lines)
        for each, text in choices.items():
            self.add(each, text)
        self.select(value)

    @property
    def value(self) -> str:
        return next((value for value, button in self._buttons.items() if button.isChecked()), "")

    def add(self, value: str, text: str, beside: QWidget | None = None, below: QWidget | None = None) -> None:
        button = self._buttons[value] = QRadioButton(text.replace("&", "&&"))
        self._lines.addLayout(row(button, *([beside] if beside else []), None))
        if below:
            self._lines.addWidget(below)

    def select(self, value: str) -> None:
        if value in self._buttons:
            self._buttons[value].setChecked(True)


class Fold(QWidget):
    """Fields that stay out of sight until their heading is clicked."""

    def __init__(self, title: str, *items: Item, is_open: bool = False) -> None:
        super().__init__()
        self._title, self._body = title, holder(column(*items, gap=12))
        self._heading = push_button("", lambda: self.set_open(not self.is_open), tone="quiet")
        self._heading.setStyleSheet(f"text-align: left; padding: 2px 0; color: {style.TEXT};")
        self.setLayout(column(self._heading, self._body, gap=12))
        self.set_open(is_open)

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self._heading.setText(f"{'−' if is_open else '+'}  {self._title}")
        self._body.setVisible(is_open)


class ContentArea(QWidget):
    """A place whose contents are built afresh."""

    def __init__(self) -> None:
        super().__init__()
        self._place = column()
        self._content: QWidget | None = None
        self.setLayout(self._place)

    def fill(self, *items: Item, gap: int = 12) -> None:
        if self._content:
            self._content.hide()
            self._place.removeWidget(self._content)
            self._content.deleteLater()
        self._content = holder(column(*items, gap=gap))
        self._place.addWidget(self._content)
        self._content.show()


class ConfirmButton(QWidget):
    """A button that asks first. The button that cancels appears under the pointer, so a double click does nothing."""

    def __init__(self, text: str, yes: str, no: str, action: Callable[[], object]) -> None:
        super().__init__()
        self._asking = push_button(text, lambda: self.ask(True))
        self._answers = holder(row(push_button(yes, action, tone="wrong"), push_button(no, lambda: self.ask(False))))
        self.setLayout(row(self._answers, self._asking))
        self.ask(False)

    def ask(self, asking: bool) -> None:
        self._asking.setVisible(not asking)
        self._answers.setVisible(asking)
