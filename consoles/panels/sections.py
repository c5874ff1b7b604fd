"""Status sections: health, set-up actions and joining links, for any part of the rig."""

from collections.abc import Callable
from functools import lru_cache

import segno
from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from consoles import style
from consoles.layouts import WidgetPool, column, holder, row, scrolling, wrapping
from consoles.painting import Canvas, Painted, Shape, cut_left, cut_top, inset
from consoles.shell.alerts import ALARMS_SHOWN
from consoles.shell.buttons import ActionButton, ActionRow, Button
from consoles.shell.cover import HIDDEN
from consoles.shell.operator import Operator
from showctl.protocol.status import Health, Row, Section

HEALTH: dict[Health, tuple[Shape, str, str]] = {
    "good": ("tick", "Good", style.GOOD),
    "unconfirmed": ("query", "Unconfirmed", style.SKY),
    "waiting": ("ring", "Waiting", style.WARNING),
    "off": ("dash", "Off", style.DIM),
    "lost": ("cross", "Lost", style.ERROR),
}
QR_SIZE = 190


@lru_cache(maxsize=32)
def qr_image(link: str) -> QImage:
    rows = [list(line) for line in segno.make_qr(link).matrix_iter(border=3)]
    shades = bytes(0 if dark else 255 for line in rows for dark in line)
    return QImage(shades, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()


def paint_health(canvas: Canvas, area: QRect, health: Health) -> None:
    if health:
        shape, word, colour = HEALTH[health]
        canvas.mark(inset(cut_left(area, 22), 3, 0), shape, colour)
        canvas.text(area, word, 14, colour, weight=600)


class QrCode(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.setFixedSize(QR_SIZE, QR_SIZE)

    def paint(self, canvas: Canvas) -> None:
        # Whole pixels for each module, or a camera reads it badly.
        image = qr_image(self.link)
        side = QR_SIZE // image.width() * image.width()
        canvas.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        canvas.fillRect(self.rect(), QColor("white"))
        canvas.drawImage(QRect((QR_SIZE - side) // 2, (QR_SIZE - side) // 2, side, side), image)


def is_address(link: str) -> bool:
    return link.startswith(("http://", "https://"))


class RowPanel(Painted):
    def __init__(self, operator: Operator, open_link: Callable[[str], None]) -> None:
        super().__init__()
        self.row = Row("")
        self.name, self.detail, self.link = style.label(wrap=True), wrapping("dim"), wrapping(size=20, weight=600)
        self.address = wrapping(size=20, weight=600)
        self.name.setFont(style.font(16, 600))
        self.name.setFixedWidth(170)
        self.code, self.controls = QrCode(), ActionRow(operator, height=32, size=14)
        self.opener, self.copier = (Button(operator, text, height=32, size=14) for text in ("Show the link", "Copy"))
        self.opener.clicked.connect(lambda: open_link(self.row.link))
        self.copier.clicked.connect(lambda: QGuiApplication.clipboard().setText(self.row.link))
        words = column(None, self.detail, self.link, None, gap=2)
        self._line = row(self.name, words, self.opener, self.copier, self.controls, grow=words)
        # An address has a line of its own, since a narrow console has no room for it beside the buttons.
        self._joining = holder(row(self.code, self.address, grow=self.address, gap=16))
        layout = column(self._line, self._joining, gap=4)
        layout.setContentsMargins(128, 4, 4, 4)
        self.setLayout(layout)
        self.setMinimumHeight(30)

    def show_row(self, shown: Row, open_link: str) -> None:
        self.row = shown
        address = is_address(shown.link)
        closed = address and shown.link != open_link
        self.name.setText(shown.label)
        self.detail.setText(shown.detail)
        self.link.setText("" if address else shown.link)
        self.address.setText(shown.link if address and not closed else "")
        style.restyle(self.link, "kind", "dim" if shown.link == HIDDEN else "")
        self.code.link = shown.link
        self.detail.setVisible(bool(shown.detail) or not self.link.text())
        self.link.setVisible(bool(self.link.text()))
        self.opener.setVisible(closed)
        for part in (self._joining, self.copier):
            part.setVisible(address and not closed)
        self.controls.offer(shown.actions)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        canvas.box(cut_top(self.rect(), 1), style.RAISED, radius=0)
        if self.row.lit:
            canvas.box(self.rect(), style.LIT, style.ACCENT, 2, 6)
        line = self._line.geometry()
        paint_health(canvas, QRect(4, line.top(), 120, line.height()), self.row.health)


def _not_said_in(said: tuple[str, ...], lines: tuple[str, ...]) -> tuple[str, ...]:
    """Leaves out the lines that are in `said` already, whole or as part of a longer one."""
    return tuple(line for line in lines if not any(line in each for each in said))


class SectionPanel(QFrame):
    ACROSS = 4

    def __init__(self, operator: Operator, open_link: Callable[[str], None]) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.title, self.help = style.label(kind="title"), wrapping("dim")
        self.alarms, self.objections = wrapping("error"), wrapping("warning")
        lines, self._grid = column(gap=0), QGridLayout()
        self.rows = WidgetPool(lambda: RowPanel(operator, open_link), lines)
        self.buttons = WidgetPool(lambda: ActionButton(operator, height=32, size=14), self)
        self._grid.setColumnStretch(self.ACROSS, 1)
        self.setLayout(column(self.title, self.alarms, self.objections, self._grid, lines, self.help, margin=12))

    def show_section(self, section: Section, open_link: str, *, objecting: bool) -> None:
        self.title.setText(section.title)
        objections = _not_said_in(section.alarms, section.objections) if objecting else ()
        for label, lines in (
            (self.help, _not_said_in((*section.alarms, *objections), (section.help,))),
            (self.alarms, section.alarms),
            (self.objections, objections),
        ):
            label.setText("\n".join(lines))
            label.setVisible(any(lines))
        for place, button in enumerate(self.buttons.take(len(section.actions))):
            if self._grid.indexOf(button) < 0:
                self._grid.addWidget(button, *divmod(place, self.ACROSS))
            button.offer(section.actions[place])
        for panel, shown in zip(self.rows.take(len(section.rows)), section.rows, strict=True):
            panel.show_row(shown, open_link)


class RigPage(QWidget):
    """The page of status sections.

    One link is shown at a time, so that whoever comes to scan their own cannot read the host's.
    """

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator, stack = operator, column()
        self._open = 0
        self.sections = WidgetPool(lambda: SectionPanel(operator, self._open_link), stack)
        self.scroller = scrolling(column(stack, None))
        self.setLayout(column(self.scroller))
        operator.status_changed.connect(self._refresh)

    def step_link(self, step: int) -> None:
        if self.isVisible() and (addresses := self._addresses()):
            self._open_link(addresses[(self._open + step) % len(addresses)])

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _addresses(self) -> list[str]:
        return [line.link for section in self._operator.sections for line in section.rows if is_address(line.link)]

    def _open_link(self, link: str) -> None:
        self._open = self._addresses().index(link)
        self._refresh()
        panel = next(line for each in self.sections.shown for line in each.rows.shown if line.row.link == link)
        QTimer.singleShot(0, self, lambda: self.scroller.ensureWidgetVisible(panel, 0, QR_SIZE))

    def _refresh(self) -> None:
        # Delays change with every heartbeat, which is not worth following out of sight.
        if self.isVisible():
            sections, link = self._operator.sections, "".join(self._addresses()[self._open : self._open + 1])
            alarms = [alarm for section in sections for alarm in section.alarms]
            if len(alarms) > ALARMS_SHOWN:
                # The strip has no room for them all, and their own sections may be far down the page.
                listed = tuple(f"{number}. {alarm}" for number, alarm in enumerate(alarms, 1))
                sections = (Section("Alarms", alarms=listed), *sections)
            for panel, section in zip(self.sections.take(len(sections)), sections, strict=True):
                panel.show_section(section, link, objecting=not self._operator.started)
