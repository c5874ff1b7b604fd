"""The frame that the three consoles share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles.layouts import GAP, row
from consoles.shell.alerts import COVER_KEY, Alerts
from consoles.shell.buttons import ActionButton, ActionRow
from consoles.shell.cover import PrivacyCover
from consoles.shell.form import Form
from consoles.shell.keys import Keys
from consoles.shell.operator import Operator
from consoles.shell.strips import IdleSign, Prompt, ShowHeader, StatusLine
from graphics.source import ShowSource
from showctl.protocol.actions import Action
from showctl.protocol.views import View

WIDE_WINDOW_PIXELS = 1100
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
        self.bar = ActionRow(operator, height=92 if touch else 56, gap=GAP)
        self.bar.setFixedHeight(92 if touch else 56)
        self._sign = IdleSign(operator)
        self.bar.box.addWidget(self._sign, 3)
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
            button.hide()
        self.history_row = row(*self._history.values())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.installEventFilter(operator.buzzers)
        operator.viewed.connect(self.show_view)
        self.resize(1280, 800)

    def show_view(self, view: View) -> None:
        self.setWindowTitle(" · ".join([view.role.title(), view.title, *self.header.marks]))
        actions = self.bar_actions(view)
        self.bar.offer(actions)
        leading = [bool(action.primary or action.tone) for action in actions]
        # Lesser buttons keep to the right, so that none stands where the main one has just been.
        self._sign.setVisible(not any(leading))
        for place, (button, leads) in enumerate(zip(self.bar.buttons.shown, leading, strict=True), 1):
            self.bar.box.setStretch(place, 3 if leads else 1)
            button.size_px = self.bar.height() * (40 if leads else 30) // 100
        offered = {action.words[0]: action for action in view.actions}
        for verb, button in self._history.items():
            # Hold turns into Resume where it stands, so that its neighbours never move.
            found = offered.get(verb) or (offered.get("resume") if verb == "hold" else None)
            button.setVisible(found is not None)
            if found:
                button.offer(found, "Redo" if verb == "redo" else "")

    def bar_actions(self, view: View) -> list[Action]:
        """Lists the actions that move the game on. The primary one stands first, wherever else it is offered."""
        main = [action for action in view.actions if action.group == "main"]
        own = [action for action in self.operator.actions() if action.group == "player" and action.primary]
        return sorted([*main, *own[:1]], key=lambda action: not action.primary)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for verb, button in self._history.items():
            narrow, wide = HISTORY_WIDTHS[verb]
            button.setFixedWidth(wide if self.touch or self.width() >= WIDE_WINDOW_PIXELS else narrow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.keys.press(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Stops Tab from moving the focus, since the form uses it."""
        return False
