"""The frame of the consoles that have a keyboard: pages, a side column, and the game's buttons under all of them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QStackedWidget, QWidget

from consoles.layouts import column, holder, row
from consoles.panels.checklist import ChecklistPage
from consoles.panels.disputes import DisputesPage
from consoles.panels.lists import Controls, History
from consoles.panels.sections import RigPage
from consoles.panels.unfinished import UnfinishedForm
from consoles.shell.buttons import Button
from consoles.shell.cover import PrivacyCover
from consoles.shell.keys import ARROWS
from consoles.shell.window import WIDE_WINDOW_PIXELS, Console
from graphics.source import ShowSource

if TYPE_CHECKING:
    from consoles.panels.crowd.page import CrowdPage

SCROLL_PIXELS = 60
CROWD_TAB_WIDTH = 76


class KeyboardConsole(Console):
    def __init__(self, source: ShowSource, cover: PrivacyCover | None) -> None:
        super().__init__(source, cover)
        self.pages, self._tab_row = QStackedWidget(), row(gap=2)
        self.tabs: dict[QWidget, Button] = {}
        self.rig, self.disputes = RigPage(self.operator), DisputesPage(self.operator)
        self.crowd: CrowdPage | None = None
        self.controls, self.history = Controls(self.operator, self.keys), History(self.operator)
        self.unfinished = UnfinishedForm(self.form)
        self._side = side = holder(column(self.form, self.controls, self.unfinished, self.history))
        self.history.setFixedHeight(150)
        self.form.opened.connect(self.controls.setHidden)
        body = row(self.pages, side, grow=self.pages)
        top = row(self.header, self._tab_row, self.history_row, grow=self.header)
        self.setLayout(
            column(top, self.alerts, self.prompt_row, body, self.status_line, self.bar, grow=body, gap=6, margin=10)
        )
        self.setMinimumSize(800, 600)
        self.alerts.show_all = self._show_alarms
        for key, rows in ARROWS.items():
            self.keys.own[key] = partial(self._scroll, rows)
        self.keys.own |= {"Left": partial(self.rig.step_link, -1), "Right": partial(self.rig.step_link, 1)}

    def add_pages(self, pages: dict[str, QWidget]) -> None:
        for title, page in pages.items():
            self._add_page(title, page)
        self.show_page(next(iter(self.tabs)))
        self.operator.refresh()
        self.setFocus()

    def add_crowd(self) -> None:
        from consoles.panels.crowd.page import CrowdPage

        super().add_crowd()
        self.crowd = CrowdPage(self.operator, self.form)
        tab = self._add_page("Crowd", self.crowd)
        # The count must not move the other tabs.
        tab.setFixedWidth(CROWD_TAB_WIDTH)
        self.crowd.counted.connect(lambda count: tab.setText(f"Crowd: {count:,}" if count else "Crowd"))

    def _add_page(self, title: str, page: QWidget) -> Button:
        self.tabs[page] = tab = Button(self.operator, title, f"Ctrl+{len(self.tabs) + 1}", height=44)
        tab.look, tab.guarded, tab.stacked = "tab", False, True
        tab.setCheckable(True)
        tab.clicked.connect(lambda: self.show_page(page))
        self.keys.own[tab.key] = partial(self.show_page, page)
        self._tab_row.addWidget(tab)
        self.pages.addWidget(page)
        return tab

    def make_checklist(self) -> ChecklistPage:
        """Makes the Go/no-go page, for the console whose operator decides to start."""
        page, operator = ChecklistPage(self.operator), self.operator

        def count_objections() -> None:
            count = 0 if operator.started else len(operator.objections)
            self.tabs[page].setText(f"No-go: {count}" if count else "Go/no-go")

        operator.decides_to_start = True
        operator.status_changed.connect(count_objections)
        operator.viewed.connect(lambda _: count_objections())
        return page

    def show_page(self, page: QWidget) -> None:
        self.pages.setCurrentWidget(page)
        for each, tab in self.tabs.items():
            tab.setChecked(each is page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._side.setFixedWidth(270 if self.width() >= WIDE_WINDOW_PIXELS else 236)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self.status_line.has_lost_keyboard = not self.isActiveWindow()
            self.status_line.update()
        super().changeEvent(event)

    def _show_alarms(self) -> None:
        self.show_page(self.rig)
        self.rig.scroller.verticalScrollBar().setValue(0)

    def _scroll(self, rows: int) -> None:
        page = self.pages.currentWidget()
        if page is self.disputes:
            self.disputes.clues.step(rows)
        elif self.crowd and page is self.crowd:
            self.crowd.step(rows)
        elif page and (area := page.findChild(QAbstractScrollArea)):
            area.verticalScrollBar().setValue(area.verticalScrollBar().value() + rows * SCROLL_PIXELS)
