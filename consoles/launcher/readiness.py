"""The panel beside an open show: its problems, or else what it has."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from consoles.launcher.faults import Fault
from consoles.launcher.findings import Findings
from consoles.launcher.widgets import ContentArea, paragraph, push_button
from consoles.layouts import Item, column, row, scrolling

WIDTH = 310
MAX_PROBLEMS_LISTED = 40


class Readiness(QFrame):
    chosen = Signal(object)
    """The page that has a problem."""

    def __init__(self) -> None:
        super().__init__()
        self._findings: Findings | None = None
        self._details = ContentArea()
        self.setLayout(column(scrolling(column(self._details)), margin=18))
        self.setProperty("kind", "panel")
        self.setFixedWidth(WIDTH)

    def present(self, findings: Findings) -> None:
        if findings != self._findings:
            self._findings = findings
            self._details.fill(*self._items(findings), None)

    def _items(self, findings: Findings) -> Iterator[Item]:
        if (last := findings.past_run) and last.begun and not last.running:
            yield _entry("Last run", f"{last.summary}. If you start over, this run stays under Past runs.")
        if not findings.errors:
            yield from (_entry(title, has) for title, has in findings.outline)
        problems = findings.errors + findings.to_do + [fault for fault in findings.faults if fault.level == "warning"]
        yield from map(self._problem, problems[:MAX_PROBLEMS_LISTED])
        if (more := len(problems) - MAX_PROBLEMS_LISTED) > 0:
            yield paragraph(f"And {more:,} more.", "dim")

    def _problem(self, fault: Fault) -> Item:
        sentence = paragraph(f"Warning: {fault}" if fault.level == "warning" else str(fault), fault.level)
        if not fault.pages:
            return sentence
        go = push_button("Show me", partial(self.chosen.emit, fault.pages[0]), tone="quiet")
        go.setStyleSheet("padding: 2px 0; text-decoration: underline;")
        return column(sentence, row(go, None), gap=0)


def _entry(title: str, text: str) -> Item:
    return column(paragraph(title), paragraph(text, "dim"), gap=2)
