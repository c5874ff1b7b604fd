"""The look that all operators' windows share: dark, calm, and with plain text only.

The sheet styles widgets by their properties, which `restyle` changes:
a label's `kind` is title, caption, dim, good, warning or error, and a frame's is panel, notice or alarm;
a button may be `primary`, and its `tone` is wrong or quiet.
"""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton, QWidget

from graphics.fonts import load_fonts
from graphics.garbage import collect_on_main_thread
from graphics.identity import identify_windows

BACKGROUND = "#0d1016"
PANEL = "#171c26"
RAISED = "#272f3f"
LINE = "#39435a"
TEXT = "#f1f4f9"
DIM = "#9ba6ba"
FAINT = "#626d83"
ACCENT = "#ffc940"
LIT = "#382d0d"
BLUE = "#2563eb"
SKY = "#8ab8ff"
GREEN = "#15803d"
RED = "#c62a35"
GOOD = "#56d98a"
WARNING = "#ffb454"
ERROR = "#ff8088"
ALARM = "#8a1c26"
NOTICE = "#1c3a78"
MESSAGE = "#5b2a8c"
CAUTION = "#5c4310"
FAMILY = "Barlow"

SHEET = f"""
QLabel[kind="title"] {{ font-size: 22px; font-weight: 600; }}
QLabel[kind="caption"] {{ color: {DIM}; font-size: 13px; font-weight: 600; }}
QLabel[kind="dim"] {{ color: {DIM}; }}
QLabel[kind="good"] {{ color: {GOOD}; }}
QLabel[kind="warning"] {{ color: {WARNING}; }}
QLabel[kind="error"] {{ color: {ERROR}; }}
QFrame[kind="panel"] {{ background: {PANEL}; border-radius: 8px; }}
QFrame[kind="notice"] {{ background: {NOTICE}; border-radius: 8px; }}
QFrame[kind="alarm"] {{ background: {ALARM}; border-radius: 8px; }}
QPushButton {{
    background: {RAISED}; color: {TEXT}; border: 1px solid {LINE}; border-radius: 6px;
    padding: 7px 14px; font-weight: 600;
}}
QPushButton:focus {{ border-color: {SKY}; outline: none; }}
QPushButton[tone="quiet"] {{ background: transparent; border-color: transparent; color: {DIM}; }}
QPushButton[primary="true"] {{ background: {BLUE}; border-color: {BLUE}; }}
QPushButton[tone="wrong"] {{ background: {RED}; border-color: {RED}; }}
QPushButton:checked {{ background: {LINE}; color: {TEXT}; }}
QPushButton:pressed {{ background: {FAINT}; }}
QPushButton:disabled {{ background: {PANEL}; border-color: {RAISED}; color: {FAINT}; }}
QLineEdit, QComboBox, QPlainTextEdit {{
    background: {BACKGROUND}; color: {TEXT}; border: 1px solid {LINE}; border-radius: 6px; padding: 6px 8px;
    selection-background-color: {BLUE}; placeholder-text-color: {FAINT};
}}
QLineEdit:focus, QComboBox:focus, QPlainTextEdit:focus {{ border-color: {SKY}; }}
QLineEdit:disabled, QComboBox:disabled {{ color: {FAINT}; border-color: {RAISED}; }}
QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent; border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {LINE}; border-radius: 3px; margin: 2px; min-height: 28px; min-width: 28px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


def make_application() -> QApplication:
    """Returns the process's application, made if there is none, with the style applied."""
    existing = QApplication.instance()
    application = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    if application.styleSheet() != SHEET:
        collect_on_main_thread()
        load_fonts(["barlow"])
        application.setApplicationName("showctl")
        identify_windows()
        application.setStyle("Fusion")
        application.setPalette(_palette())
        application.setFont(font(15))
        application.setStyleSheet(SHEET)
    return application


def font(pixels: int, weight: int = 500) -> QFont:
    """Gives the consoles' font. Its digits are all one width, so that scores and clocks hold still."""
    made = QFont(FAMILY)
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight(weight))
    made.setFeature(QFont.Tag("tnum"), 1)  # type: ignore[call-overload,unused-ignore]
    return made


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("kind", kind)
    return made


def button(text: str, *, primary: bool = False, tone: str = "") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("primary", primary)
    made.setProperty("tone", tone)
    return made


def frame(kind: str = "panel") -> QFrame:
    made = QFrame()
    made.setProperty("kind", kind)
    return made


def restyle(widget: QWidget, name: str, value: str | bool) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _palette() -> QPalette:
    palette = QPalette(QColor(RAISED), QColor(BACKGROUND))
    roles = QPalette.ColorRole
    for role, colour in {
        roles.Base: BACKGROUND,
        roles.AlternateBase: PANEL,
        roles.PlaceholderText: FAINT,
        roles.Highlight: BLUE,
        roles.Accent: BLUE,
        roles.HighlightedText: TEXT,
        roles.Link: SKY,
    }.items():
        palette.setColor(role, QColor(colour))
    for role in (roles.WindowText, roles.Text, roles.ButtonText):
        palette.setColor(role, QColor(TEXT))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(FAINT))
    return palette
