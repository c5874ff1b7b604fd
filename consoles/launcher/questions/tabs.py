"""The tabs above the grid."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from consoles import style
from consoles.launcher.questions.cells import Tab

TAB_STYLE = f"""
QTabBar::tab {{
    color: {style.DIM}; padding: 8px 12px; font-weight: 600; border: none; border-bottom: 3px solid transparent;
}}
QTabBar::tab:selected {{ color: {style.TEXT}; border-bottom-color: {style.ACCENT}; }}
"""


class Tabs(QTabBar):
    """A question that is dragged over a tab opens it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rounds and lists")
        self.setStyleSheet(TAB_STYLE)
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setAcceptDrops(True)
        self.setChangeCurrentOnDrag(True)

    def present(self, tabs: Sequence[Tab], current: Tab, errors: Sequence[int]) -> None:
        """`errors` counts each tab's faulty cells. It emits nothing."""
        self.blockSignals(True)
        while self.count() > len(tabs):
            self.removeTab(self.count() - 1)
        for index, tab in enumerate(tabs):
            text = tab.title.replace("&", "&&") + (f" ({errors[index]} to fix)" if errors[index] else "")
            if index == self.count():
                self.addTab(text)
            elif self.tabText(index) != text:
                self.setTabText(index, text)
        self.setCurrentIndex(tabs.index(current))
        self.blockSignals(False)
