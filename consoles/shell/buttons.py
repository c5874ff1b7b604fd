"""Buttons that fit their label, show their key, and ignore a tap that was meant for something else."""

from collections.abc import Sequence
from time import monotonic

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QMouseEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QSizePolicy, QWidget

from consoles import style
from consoles.layouts import WidgetPool, row
from consoles.painting import (
    CENTRE,
    LEFT,
    MIN_TEXT_PIXELS,
    Canvas,
    cut_bottom,
    cut_right,
    inset,
    text_height,
    text_width,
)
from consoles.shell.operator import Operator, identity
from showctl.protocol.actions import Action

MIN_TOUCH_PIXELS = 64
"""The least width and height of anything that the host touches."""
FILLS = {"": style.RAISED, "primary": style.BLUE, "right": style.GREEN, "wrong": style.RED, "danger": style.RAISED}


class Button(QAbstractButton):
    """A button that never takes the focus, so the space bar cannot click it."""

    def __init__(self, operator: Operator, text: str = "", key: str = "", *, height: int = 34, size: int = 15) -> None:
        super().__init__()
        self.operator, self.key, self.size_px = operator, key, size
        self.look = ""
        """A key of `FILLS`, or `tab`, or `line` for an entry in a list."""
        self.guarded, self.stacked = True, False
        self._since = float("-inf")
        self.setText(text)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(
            MIN_TOUCH_PIXELS if operator.touch else 0, max(height, MIN_TOUCH_PIXELS) if operator.touch else height
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    @property
    def ready(self) -> bool:
        area = QRect(self.mapToGlobal(QPoint()), self.size())
        return self.isEnabled() and (not self.guarded or self.accepts_tap_in(area))

    @property
    def key_text(self) -> str:
        if self.operator.touch or not self.key:
            return ""
        return QKeySequence(self.operator.key_for(self.key)).toString(QKeySequence.SequenceFormat.NativeText)

    def accepts_tap_in(self, area: QRect) -> bool:
        return self.operator.accepts_tap(self._since, area)

    def delay_taps(self) -> None:
        """Ignores taps for a moment, since the button means something new and a finger may be on its way."""
        self._since = monotonic()
        self.setDown(False)

    def setText(self, text: str) -> None:
        """Sets the label with no shortcut. Qt would make Alt+D one for any button that names the team R&D."""
        super().setText(text)
        self.setShortcut(QKeySequence())

    def sizeHint(self) -> QSize:
        words, key = text_width(self.text(), self.size_px, 600), self._key_width()
        return QSize(24 + (max(words, key) if self.stacked else words + key), self.minimumHeight())

    def showEvent(self, event: QShowEvent) -> None:
        self.delay_taps()

    def hideEvent(self, event: QHideEvent) -> None:
        self.setDown(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.ready:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.isDown() and self.guarded:
            self.operator.note_tap(event.globalPosition().toPoint())
        super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        canvas = Canvas(self)
        with canvas:
            self.paint(canvas)

    def paint(self, canvas: Canvas) -> None:
        area, plain = self.rect(), self.look in ("tab", "line")
        colour = style.TEXT if self.isEnabled() else style.FAINT
        if self.isDown():
            canvas.box(area, style.FAINT, radius=6)
        elif plain:
            canvas.box(area, style.RAISED if self.isChecked() else "", radius=6)
        elif not self.isEnabled():
            canvas.box(area, style.PANEL, style.RAISED, radius=6)
        else:
            edge = style.ERROR if self.look == "danger" else "" if self.look else style.LINE
            canvas.box(area, FILLS[self.look], edge, 2 if self.look == "danger" else 1, radius=6)
        if self.look == "tab" and self.isChecked():
            canvas.box(QRect(area.left() + 8, area.bottom() - 2, area.width() - 16, 3), style.ACCENT, radius=1)
        area = inset(area, 5 if area.width() < 100 else 10, 2)
        if self.key_text:
            self._paint_key(canvas, area)
        listed = self.look == "line"
        canvas.text(area, self.text(), self.size_px, colour, LEFT if listed else CENTRE, 500 if listed else 600)

    def _key_width(self) -> int:
        return text_width(self.key_text, 12, 600) + 18 if self.key_text else 0

    def _paint_key(self, canvas: Canvas, area: QRect) -> None:
        """Draws the button's key, and takes the space for it from `area`."""
        colour = style.TEXT if self.isEnabled() and self.look in ("primary", "right", "wrong") else style.DIM
        spare = self.width() - self.sizeHint().width()
        if self.stacked or (spare < 0 and self.height() >= 44):
            # A long label needs the room more than its key does.
            if text_height(self.text(), area.width(), MIN_TEXT_PIXELS, 600) <= area.height() - 16:
                canvas.text(cut_bottom(area, 16), self.key_text, 12, colour, CENTRE, 600)
            return
        if spare < -12 and self.look != "line":
            return
        if self.look != "line":
            area.adjust(max(0, spare // 2), 0, -max(0, spare // 2), 0)
        cap = inset(cut_right(area, self._key_width()), 0, area.height() // 2 - 10).adjusted(8, 0, 0, 0)
        canvas.box(cap, "#40000000", radius=4)
        canvas.text(cap, self.key_text, 12, colour, CENTRE, 600)


class ActionButton(Button):
    def __init__(self, operator: Operator, *, height: int = 34, size: int = 15, listed: bool = False) -> None:
        super().__init__(operator, height=height, size=size)
        self.action: Action | None = None
        self._listed = listed
        self.clicked.connect(self.fire)

    def offer(self, action: Action, label: str = "") -> None:
        if self.action is None or identity(action) != identity(self.action):
            self.delay_taps()
        elif action.token != self.action.token:
            self.setDown(False)
        self.action, self.key = action, action.key
        self.look = "line" if self._listed else action.tone or ("primary" if action.primary else "")
        self.setText(label or action.label + ("…" if action.inputs and self._listed else ""))
        self.setEnabled(self.operator.source.live and not action.disabled)
        self.updateGeometry()
        self.update()

    def offer_or_hide(self, action: Action | None, label: str = "") -> None:
        if action:
            self.offer(action, label)
        self.setVisible(action is not None)

    def fire(self) -> None:
        assert self.action
        self.operator.choose(self.action)


class ActionRow(QWidget):
    def __init__(self, operator: Operator, *, height: int = 34, size: int = 15, gap: int = 6) -> None:
        super().__init__()
        self.box: QBoxLayout = row(gap=gap)
        self.setLayout(self.box)
        self.buttons = WidgetPool(lambda: ActionButton(operator, height=height, size=size), self.box)

    def offer(self, actions: Sequence[Action]) -> None:
        for button, action in zip(self.buttons.take(len(actions)), actions, strict=True):
            button.offer(action)
