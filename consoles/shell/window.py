"""The frame that the three consoles share."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles.layouts import row
from consoles.shell.alerts import Alerts
from consoles.shell.bar import ActionBar
from consoles.shell.buttons import ActionButton, ActionRow
from consoles.shell.cover import COVER_KEY, PrivacyCover
from consoles.shell.form import Form
from consoles.shell.keys import Keys
from consoles.shell.operator import Operator
from consoles.shell.places import display_actions
from consoles.shell.strips import Prompt, ShowHeader, StatusLine
from graphics.source import ShowSource
from showctl.protocol.views import View

if TYPE_CHECKING:
    from consoles.panels.crowd.glance import CrowdGlance

WIDE_WINDOW_PIXELS = 1100
DISPLAY_CONTROL_WIDTH = 116
FULL_SCREEN_KEY = "Ctrl+Return"
HISTORY_WIDTHS = {"undo": (190, 270), "redo": (66, 76), "hold": (80, 88)}
"""In a narrow window and a wide one. They never follow the labels, so that Hold is always in one place."""


class Console(QWidget):
    """The parts that every console has. A subclass arranges them with its own."""

    touch = False

    def __init__(self, source: ShowSource, cover: PrivacyCover | None) -> None:
        super().__init__()
        touch = self.touch
        self.operator = operator = Operator(source, cover, touch=touch)
        operator.setParent(self)
        self.header, self.alerts = ShowHeader(operator), Alerts(operator)
        self.prompt = Prompt(operator, *((64, 28) if touch else (46, 21)))
        self.status_line = StatusLine(operator, 36 if touch else 30)
        self.bar = ActionBar(operator)
        self.display_controls = ActionRow(operator, height=self.prompt.height(), size=18 if touch else 15)
        self.display_controls.hide()
        self.prompt_row = row(self.prompt, self.display_controls, grow=self.prompt)
        self.glance: CrowdGlance | None = None
        self.form = Form(operator)
        self.keys = Keys(operator, self.form)
        self.keys.warned.connect(self.status_line.warn)
        self.keys.own[FULL_SCREEN_KEY] = lambda: self.setWindowState(
            self.windowState() ^ Qt.WindowState.WindowFullScreen
        )
        if cover:
            self.keys.own[COVER_KEY] = cover.confirm_private
        self._history = {verb: ActionButton(operator, height=44, size=18 if touch else 15) for verb in HISTORY_WIDTHS}
        for button in self._history.values():
            button.stacked = True
            policy = button.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            button.setSizePolicy(policy)
            button.hide()
        self.history_row = row(*self._history.values())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.installEventFilter(operator.buzzers)
        operator.viewed.connect(self.show_view)
        self.resize(1280, 800)

    def show_view(self, view: View) -> None:
        self.setWindowTitle(" · ".join([view.role.title(), view.title, *self.header.marks]))
        if view.crowd and self.glance is None:
            self.add_crowd()
        if self.glance:
            self.glance.show_view(view)
        self.display_controls.offer(controls := display_actions(view))
        self.display_controls.setVisible(bool(controls))
        for button in self.display_controls.buttons.shown:
            button.stacked = True
            button.setFixedWidth(DISPLAY_CONTROL_WIDTH)
        offered = {action.words[0]: action for action in view.actions}
        for verb, button in self._history.items():
            # Hold turns into Resume where it stands, so that its neighbours never move.
            found = offered.get(verb) or (offered.get("resume") if verb == "hold" else None)
            button.offer_or_hide(found, "Redo" if verb == "redo" else "")

    def add_crowd(self) -> None:
        """Adds the parts that a show without a crowd neither shows nor loads."""
        from consoles.panels.crowd.glance import CrowdGlance

        self.glance = CrowdGlance(self.operator, self.prompt.height())
        self.prompt_row.addWidget(self.glance)
        self.glance.fit_window(self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.glance:
            self.glance.fit_window(self.width())
        for verb, button in self._history.items():
            narrow, wide = HISTORY_WIDTHS[verb]
            button.setFixedWidth(wide if self.touch or self.width() >= WIDE_WINDOW_PIXELS else narrow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.keys.press(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Stops Tab from moving the focus, since the form uses it."""
        return False
