"""Our themes, each as a small picture of this show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget
from shiboken6 import isValid

from consoles import style
from consoles.layouts import row
from graphics.canvas import Canvas, delete_what_waits
from showctl.offline import load_theme, theme_names
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.views import View

THUMBNAIL = QSize(128, 72)
STYLE = f"""
QToolButton {{ background: none; color: {style.DIM}; border: 2px solid transparent; border-radius: 6px; padding: 3px; }}
QToolButton:focus {{ border-color: {style.SKY}; }}
QToolButton:checked {{ border-color: {style.ACCENT}; color: {style.TEXT}; font-weight: 700; }}
"""


class ThemeChoice(QWidget):
    def __init__(self, current: str, view: View, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self._view, self._waiting, group = view, dict[str, QToolButton](), QButtonGroup(self)
        self._canvas: Canvas | None = None
        blank = QPixmap(THUMBNAIL)
        blank.fill("black")
        for name in theme_names():
            button = self._waiting[name] = QToolButton()
            button.setText(name.replace("-", " ").capitalize())
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setIconSize(THUMBNAIL)
            button.setIcon(QIcon(blank))
            button.setCheckable(True)
            button.setChecked(name == current)
            button.clicked.connect(partial(lambda name, _=False: chosen(name), name))
            group.addButton(button)
        self.setStyleSheet(STYLE)
        self.setLayout(row(*self._waiting.values(), None, gap=2))
        QTimer.singleShot(0, self, self._draw_next)

    def _draw_next(self) -> None:
        """One at a time, so that the page is usable meanwhile."""
        delete_what_waits()
        if not isValid(self):
            return
        if self._canvas is None:
            self._canvas = Canvas(OutputSettings(), THUMBNAIL * 2)
            self._canvas.picture.paints_ahead = False
            self.destroyed.connect(self._canvas.close)
        name, picture = next(iter(self._waiting)), self._canvas.picture
        picture.brief(load_theme(name, None, Path()), picture.output)
        picture.show(self._view, self._view.time)
        picture.settle()
        self._waiting.pop(name).setIcon(QIcon(QPixmap.fromImage(self._canvas.draw().copy())))
        if self._waiting:
            QTimer.singleShot(0, self, self._draw_next)
