"""Status sections: health, set-up actions and joining links, for any part of the rig."""

from functools import lru_cache

import segno
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from consoles import style
from consoles.layouts import Pool, column, row, scrolling, wrapping
from consoles.painting import Canvas, Painted, Shape, cut_left, cut_top, inset
from consoles.shell.buttons import ActionButton, ActionRow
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
QR_SIZE = 164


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


class RowPanel(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.row = Row("")
        self.name, self.detail, self.link = style.label(wrap=True), wrapping("dim"), wrapping(size=19)
        self.name.setFont(style.font(16, 600))
        self.link.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.link.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.code, self.controls = QrCode(), ActionRow(operator, height=32, size=14)
        self.name.setFixedWidth(170)
        words = column(self.detail, self.link, gap=2)
        layout = row(self.name, words, self.code, self.controls, grow=words, gap=10)
        layout.setContentsMargins(128, 4, 4, 4)
        self.setLayout(layout)
        self.setMinimumHeight(30)

    def show_row(self, shown: Row) -> None:
        self.row = shown
        self.name.setText(shown.label)
        self.detail.setText(shown.detail)
        self.detail.setVisible(bool(shown.detail) or not shown.link)
        self.link.setText(shown.link)
        self.link.setVisible(bool(shown.link))
        style.restyle(self.link, "kind", "dim" if shown.link == HIDDEN else "")
        self.code.link = shown.link
        self.code.setVisible(shown.link.startswith(("http://", "https://")))
        self.controls.offer(shown.actions)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        canvas.box(cut_top(self.rect(), 1), style.RAISED, radius=0)
        if self.row.lit:
            canvas.box(self.rect(), style.LIT, style.ACCENT, 2, 6)
        paint_health(canvas, QRect(4, 0, 120, self.height()), self.row.health)


class SectionPanel(QFrame):
    ACROSS = 4

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.title, self.help = style.label(kind="title"), wrapping("dim")
        self.alarms, self.objections = wrapping("error"), wrapping("warning")
        lines, self._grid = column(gap=0), QGridLayout()
        self.rows = Pool(lambda: RowPanel(operator), lines)
        self.buttons = Pool(lambda: ActionButton(operator, height=32, size=14), self)
        self._grid.setColumnStretch(self.ACROSS, 1)
        self.setLayout(column(self.title, self.alarms, self.objections, self._grid, lines, self.help, margin=12))

    def show_section(self, section: Section, *, objecting: bool) -> None:
        self.title.setText(section.title)
        for label, lines in (
            (self.help, (section.help,)),
            (self.alarms, section.alarms),
            (self.objections, section.objections if objecting else ()),
        ):
            label.setText("\n".join(lines))
            label.setVisible(any(lines))
        for place, button in enumerate(self.buttons.take(len(section.actions))):
            if self._grid.indexOf(button) < 0:
                self._grid.addWidget(button, *divmod(place, self.ACROSS))
            button.offer(section.actions[place])
        for panel, shown in zip(self.rows.take(len(section.rows)), section.rows, strict=True):
            panel.show_row(shown)


class RigPage(QWidget):
    """It is brought up to date only while it is in view, since delays change with every heartbeat."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator, stack = operator, column()
        self.sections = Pool(lambda: SectionPanel(operator), stack)
        self.scroller = scrolling(column(stack, None))
        self.setLayout(column(self.scroller))
        operator.status_changed.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            sections = self._operator.sections
            for panel, section in zip(self.sections.take(len(sections)), sections, strict=True):
                panel.show_section(section, objecting=not self._operator.started)
