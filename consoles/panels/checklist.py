"""Go/no-go: every reason not to start, on one page."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.layouts import WidgetPool, column, row, scrolling, wrapping
from consoles.painting import Canvas, Painted, cut_left, cut_top, inset
from consoles.shell.buttons import ActionRow
from consoles.shell.operator import Operator
from showctl.protocol.status import Section


class Verdict(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self.setFixedHeight(84)

    @property
    def words(self) -> tuple[str, str]:
        operator, count = self._operator, len(self._operator.objections)
        if not (operator.sections and operator.source.live):
            return "NOT KNOWN", "The show has not sent its status."
        if not count:
            by_hand = [section.title.lower() for section in operator.sections if section.check_by_hand]
            return "GO", f"Check the {' and the '.join(by_hand)} yourself." if by_hand else "Everything is ready."
        advice = "The show has started." if operator.started else "Fix what you can, or start anyway."
        return "NO-GO", f"{count} reason{'s' if count > 1 else ''} not to start. {advice}"

    def paint(self, canvas: Canvas) -> None:
        (verdict, why), area = self.words, inset(self.rect(), 18, 6)
        canvas.box(self.rect(), style.GREEN if verdict == "GO" else style.CAUTION)
        canvas.mark(cut_left(area, 44), "tick" if verdict == "GO" else "cross", style.TEXT)
        cut_left(area, 14)
        canvas.text(cut_top(area, 44), verdict, 34, weight=700)
        canvas.text(area, why, 17)


class Check(Painted):
    """One section's verdict. Its own actions are at hand while it objects, since they are how that is fixed."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.section = Section("")
        self.reasons, self.controls = wrapping(size=16), ActionRow(operator, height=32, size=14)
        layout = column(self.reasons, row(self.controls, None), gap=6)
        layout.setContentsMargins(220, 12, 12, 12)
        self.setLayout(layout)

    def show_section(self, section: Section) -> None:
        self.section = section
        self.reasons.setText("\n".join(section.objections) or (section.help if section.check_by_hand else "OK"))
        style.restyle(self.reasons, "kind", "warning" if section.objections else "" if section.check_by_hand else "dim")
        self.controls.offer(section.actions[:3])
        self.controls.setVisible(bool(section.objections and section.actions))
        self.update()

    def paint(self, canvas: Canvas) -> None:
        canvas.box(self.rect(), style.PANEL)
        area, objecting = QRect(16, 4, 196, 36), self.section.objections
        mark = cut_left(area, 20)
        if self.section.check_by_hand and not objecting:
            canvas.text(mark.adjusted(5, 0, 0, 0), "?", 22, weight=700)
        else:
            canvas.mark(mark, "cross" if objecting else "tick", style.WARNING if objecting else style.GOOD)
        canvas.text(area.adjusted(10, 0, 0, 0), self.section.title, 18, weight=600)


class ChecklistPage(QWidget):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator, stack = operator, column(gap=4)
        self.verdict, self.checks = Verdict(operator), WidgetPool(lambda: Check(operator), stack)
        self.scroller = scrolling(column(stack, None))
        self.setLayout(column(self.verdict, self.scroller))
        operator.status_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            # Long advice must not push a reason not to start out of sight.
            sections = sorted(self._operator.sections, key=lambda section: section.check_by_hand)
            for check, section in zip(self.checks.take(len(sections)), sections, strict=True):
                check.show_section(section)
            self.verdict.update()
