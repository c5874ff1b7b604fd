"""An open show: its menu, the page that is being edited, and whether it can start."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from consoles.launcher import show_menu
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import QUESTIONS, Fault, Page
from consoles.launcher.findings import Findings, examine
from consoles.launcher.pages import GAME_PAGES, SHOW_PAGES, Context, PageKind
from consoles.launcher.past_runs import PastRun, PastRuns, past_runs_in
from consoles.launcher.readiness import Readiness
from consoles.launcher.running import RunningShow
from consoles.launcher.start_bar import StartBar
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea
from consoles.layouts import column, row, scrolling
from showctl.errors import Unusable

CHECK_AFTER_MS = 250


class ShowPage(QWidget):
    titled = Signal(str)

    def __init__(self, path: Path, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self.draft, self._tasks, self._running = ShowDraft(path), tasks, running
        self.bar = StartBar(self.draft, tasks, running)
        """For the window to put beside the show's title."""
        self._page = Page(QUESTIONS)
        self._widget = QWidget()
        self._seen: object = None
        self._faults: list[Fault] = []
        self._past_runs: list[PastRun] = []
        self._menu, self._body, self._readiness = show_menu.ShowMenu(self.draft), ContentArea(), Readiness()
        self._soon = QTimer(self, singleShot=True, interval=CHECK_AFTER_MS)
        self._soon.timeout.connect(self._check)
        menu = scrolling(column(self._menu))
        menu.setFixedWidth(show_menu.WIDTH)
        self.setLayout(row(menu, self._body, self._readiness, grow=self._body, gap=14))
        self._menu.chosen.connect(self.open)
        self._menu.adding.connect(self._add_game)
        self._readiness.chosen.connect(self.open)
        self.bar.starting.connect(self.flush)
        self.bar.details_asked.connect(lambda: self._readiness.setVisible(self._readiness.isHidden()))
        running.changed.connect(self.refresh)
        self.open(self._page)
        self._check()

    def refresh(self) -> None:
        """Takes in whatever other programs have done to the files."""
        if self._versions() != self._seen:
            self._load()
            if hasattr(self._widget, "refresh") and self._page.game < len(self.draft.games):
                self._widget.refresh()
            else:
                self.open(self._page)
        self._present()
        self._check()

    def flush(self) -> None:
        """Saves whatever the page has pending."""
        if (typing := self.focusWidget()) and typing.hasFocus():
            self.setFocus()
        if hasattr(self._widget, "flush"):
            self._tasks.attempt(self._widget.flush)

    def open(self, page: Page) -> None:
        self.flush()
        self._load()
        self._page = page = Page(page.title, min(page.game, len(self.draft.games) - 1))
        self._widget = widget = self._kind.make(Context(self.draft, self._tasks, self._running, page.game))
        if hasattr(widget, "saved"):
            widget.saved.connect(self._saved)
        if hasattr(widget, "build"):
            widget.build()
        self._body.fill(widget if self._kind.wide else scrolling(column(widget)))
        self._readiness.setVisible(not self._kind.wide)
        self._present()

    @property
    def _kind(self) -> PageKind:
        return (GAME_PAGES | SHOW_PAGES)[self._page.title]

    def _load(self) -> None:
        with suppress(Unusable):
            self.draft.load()
        self._seen = self._versions()

    def _versions(self) -> object:
        return [file.exists() and file.stat().st_mtime_ns for file in (self.draft.path, self.draft.rig)]

    def _present(self) -> None:
        self._menu.present(self._page, self._faults)
        # A running show saves its own changes to the rig.
        self._widget.setEnabled(self._kind.while_running or not self._running.what)
        if hasattr(self._widget, "mark"):
            self._widget.mark([fault for fault in self._faults if self._page in fault.pages])
        if isinstance(self._widget, PastRuns):
            self._widget.list_all(self._past_runs)

    def _add_game(self) -> None:
        if self._tasks.attempt(self.draft.add_game):
            self.open(Page(QUESTIONS, len(self.draft.games) - 1))
            self._saved()

    def _saved(self) -> None:
        self._seen = self._versions()
        self._page = Page(self._page.title, min(self._page.game, len(self.draft.games) - 1))
        self._menu.present(self._page, self._faults)
        self._soon.start()

    def _check(self) -> None:
        draft = self.draft
        self._tasks.in_background(lambda: (examine(draft), past_runs_in(draft.folder)), self._checked)

    def _checked(self, found: tuple[Findings, list[PastRun]]) -> None:
        # The page may have been left while it was being checked.
        if isValid(self) and isValid(self.bar):
            findings, self._past_runs = found
            self._faults = findings.faults
            self._readiness.present(findings)
            self.bar.present(findings)
            self._present()
            self.titled.emit(self.draft.title)
