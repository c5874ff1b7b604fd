"""Alarms, notices and messages, which are in view on every page."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles.layouts import WidgetPool, row
from consoles.painting import Canvas, Painted, cut_left, grid, inset, text_width
from consoles.shell.buttons import MIN_TOUCH_PIXELS, ActionRow, Button
from consoles.shell.cover import COVER_KEY
from consoles.shell.operator import Operator
from consoles.style import ALARM, CAUTION, MESSAGE, NOTICE
from showctl.protocol.actions import Action

ALARMS_SHOWN = 2


class Alert(NamedTuple):
    colour: str
    caption: str
    text: str
    actions: tuple[Action, ...] = ()
    show_all: Callable[[], object] | None = None


class AlertStrip(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.alert = Alert("", "", "")
        self.controls = ActionRow(operator, size=18)
        self.uncover = Button(operator, "It is private: show them", COVER_KEY, size=18 if operator.touch else 15)
        if operator.cover:
            self.uncover.clicked.connect(operator.cover.confirm_private)
        self.more = Button(operator, "See all")
        self.more.clicked.connect(lambda: self.alert.show_all and self.alert.show_all())
        self.controls.installEventFilter(self)
        self.setLayout(row(None, self.controls, self.uncover, self.more, gap=0, margin=0 if operator.touch else 4))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The text ends where the buttons begin, and they are laid out after it was first painted."""
        if event.type() == QEvent.Type.Move:
            self.update()
        return False

    def show_alert(self, alert: Alert) -> None:
        self.alert = alert
        self.controls.offer(alert.actions)
        for place, button in enumerate(self.controls.buttons.shown):
            if button.look == "danger":
                button.look = "wrong"
            elif place and button.look == "primary":
                button.look = ""
        self.more.setVisible(alert.show_all is not None)
        self.uncover.setVisible(alert.colour == CAUTION)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        canvas.box(self.rect(), self.alert.colour)
        area = inset(self.rect(), 12, 1)
        area.setRight(self.controls.x() - 10)
        canvas.caption(
            cut_left(area, text_width(self.alert.caption.upper(), 13, 700) + 12), self.alert.caption, "#d0ffffff"
        )
        canvas.text(area, self.alert.text, 26 if self.height() > 50 else 18, weight=600)


class Alerts(QWidget):
    """Shows the alerts, several to a line, so that the game keeps its space."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self.show_all: Callable[[], object] | None = None
        """Opens the page that lists every alarm, in a console that has one."""
        self._alarms: list[str] = []
        """The newest first, whichever section it is in, so that older ones never hide it."""
        self.strips = WidgetPool(lambda: AlertStrip(operator), self)
        operator.viewed.connect(self._refresh)
        operator.status_changed.connect(self._refresh)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _refresh(self) -> None:
        operator, view, alerts = self._operator, self._operator.view, []
        for section in operator.sections:
            if section.notice:
                own = (action for action in section.actions if action.primary or action.confirm)
                urgent = (*own, *(action for line in section.rows for action in line.actions if action.primary))[:2]
                alerts.append(Alert(NOTICE, section.title, section.notice, urgent))
        standing = [alarm for section in operator.sections for alarm in section.alarms]
        new = [alarm for alarm in standing if alarm not in self._alarms]
        self._alarms = alarms = new + [alarm for alarm in self._alarms if alarm in standing]
        if alarms:
            more = f"  (and {len(alarms) - ALARMS_SHOWN} more)" if len(alarms) > ALARMS_SHOWN else ""
            caption = f"{len(alarms)} alarms" if len(alarms) > 1 else "Alarm"
            text = "  ·  ".join(alarms[:ALARMS_SHOWN]) + more
            offered = (action for section in operator.sections for action in section.actions)
            clear = tuple(action for action in offered if action.words == ("clear-alarms",) and not operator.touch)
            alerts.append(Alert(ALARM, caption, text, clear, self.show_all if more else None))
        if view and view.crew and view.crew.message and view.role != "scorekeeper":
            alerts.append(Alert(MESSAGE, "Producer" if view.role == "host" else "To the host", view.crew.message))
        if view and operator.covered:
            alerts.append(
                Alert(
                    CAUTION,
                    "One screen",
                    "Answers and joining codes are hidden, in case the audience can see this screen.",
                )
            )
        for strip, alert in zip(self.strips.take(len(alerts)), alerts, strict=True):
            strip.show_alert(alert)
        self.setVisible(bool(alerts))
        self._arrange()

    def _arrange(self) -> None:
        strips = self.strips.shown
        columns = 2 if len(strips) > 1 and self.width() > 1000 else 1
        rows, tall = ceil(len(strips) / columns), MIN_TOUCH_PIXELS if self._operator.touch and len(strips) < 3 else 44
        tall = max([tall, *(strip.minimumSizeHint().height() for strip in strips)])
        self.setFixedHeight(max(0, rows * (tall + 4) - 4))
        for strip, place in zip(strips, grid(self.rect(), columns, rows or 1, 4), strict=False):
            if strip is strips[-1]:
                place.setRight(self.rect().right())
            strip.setGeometry(place)
