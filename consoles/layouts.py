"""Short ways to arrange widgets."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QScrollArea, QWidget

from consoles import style

GAP = 8
Item = QWidget | QLayout | None
"""None is empty space."""
W = TypeVar("W", bound=QWidget)


def row(*items: Item, grow: Item = None, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, int(item is grow))
        else:
            layout.addLayout(item, int(item is grow))
    return layout


def column(*items: Item, grow: Item = None, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    layout = row(*items, grow=grow, gap=gap, margin=margin)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(holder(layout))
    return area


def wrapping(kind: str = "", size: int = 15, weight: int = 500) -> QLabel:
    """A label that never widens its window, however long a word it is given."""
    label = style.label(kind=kind, wrap=True)
    label.setFont(style.font(size, weight))
    label.setMinimumWidth(1)
    return label


class WidgetPool(Generic[W]):
    """Reuses widgets from one view to the next, so that none vanishes between a press and its release."""

    def __init__(self, make: Callable[[], W], home: QWidget | QBoxLayout) -> None:
        self.shown: list[W] = []
        self._make, self._home = make, home
        self._made: list[W] = []

    def take(self, count: int) -> list[W]:
        """Shows that many widgets, making more as needed, and hides the rest."""
        while len(self._made) < count:
            self._made.append(widget := self._make())
            if isinstance(self._home, QWidget):
                widget.setParent(self._home)
            else:
                self._home.addWidget(widget)
        for widget in self.shown[count:]:
            widget.hide()
        for widget in self._made[len(self.shown) : count]:
            widget.show()
        self.shown = self._made[:count]
        return self.shown
