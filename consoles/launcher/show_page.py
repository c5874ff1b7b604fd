"""An open show: its menu, the page that is being edited, and whether it can start."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from consoles.launcher import show_menu
from consoles.launcher.add_game import AddGame
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import QUESTIONS, Fault, Page
from consoles.launcher.files_page import FilesPage
from consoles.launcher.findings import Findings, examine
from consoles.launcher.library import library_of
from consoles.launcher.pages import ALL_PAGES, Context, PageKind
from consoles.launcher.past_runs import PastRun, PastRuns, past_runs_in
from consoles.launcher.questions.page import QuestionsPage
from consoles.launcher.readiness import Readiness
from consoles.launcher.running import RunningShow
from consoles.launcher.start_bar import StartBar
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea
from consoles.layouts import column, row, scrolling
from showctl.errors import Unusable
from showctl.offline import game_with_unsaved_edits

CHECK_AFTER_MS = 250


class ShowPage(QWidget):
    titled = Signal(str)
    turned = Signal()
    """Another of its pages has been opened."""
    moved = Signal(Path, str)
    """Another show file is to be opened in this one's place, with a notice."""

    def __init__(self, path: Path, tasks: Tasks, running: RunningShow, page: str = QUESTIONS) -> None:
        super().__init__()
        self.draft, self._tasks, self._running = ShowDraft(path), tasks, running
        self.bar = StartBar(self.draft, tasks, running, self.flush)
        """For the window to put beside the show's title."""
        self._page = Page(page, game_with_unsaved_edits(self.draft.path) or 0)
        self._widget = QWidget()
        self._seen: object = None
        self._faults: list[Fault] = []
        self._last_run: PastRun | None = None
        self._past_runs: list[PastRun] = []
        self._menu, self._body, self._readiness = show_menu.ShowMenu(self.draft), ContentArea(), Readiness()
        self._soon = QTimer(self, singleShot=True, interval=CHECK_AFTER_MS)
        self._soon.timeout.connect(self._check)
        menu = scrolling(column(self._menu))
        menu.setFixedWidth(show_menu.WIDTH)
        self.setLayout(row(menu, self._body, self._readiness, grow=self._body, gap=14))
        self._menu.chosen.connect(self.open)
        self._readiness.chosen.connect(self._show_problem)
        self.bar.details_asked.connect(lambda: self._readiness.setVisible(self._readiness.isHidden()))
        running.changed.connect(self.refresh)
        self._library = library_of(tasks, self.draft)
        self._library.changed.connect(self._check)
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
        if not self._running.what:
            self._library.refresh()

    def import_file(self, path: Path) -> None:
        if not isinstance(self._widget, QuestionsPage):
            self.open(Page(QUESTIONS, self._page.game))
        assert isinstance(self._widget, QuestionsPage)
        self._widget.import_file(path)

    def flush(self) -> bool:
        """Saves whatever the page has pending, and says whether it could."""
        if isinstance(typing := self.focusWidget(), QLineEdit) and typing.hasFocus():
            self.setFocus()
        return not hasattr(self._widget, "flush") or self._tasks.attempt(self._widget.flush)

    def leave(self) -> None:
        self.flush()
        if hasattr(self._widget, "leave"):
            self._widget.leave()

    def open(self, page: Page) -> None:
        self.turned.emit()
        self.leave()
        self._load()
        self._page = page = Page(page.title, min(page.game, len(self.draft.games) - 1))
        self._widget = widget = self._kind.make(Context(self.draft, self._tasks, self._running, page.game))
        if hasattr(widget, "saved"):
            widget.saved.connect(self._saved)
        if isinstance(widget, AddGame):
            widget.added.connect(self._game_added)
        elif isinstance(widget, FilesPage):
            widget.moved.connect(self.moved)
        if hasattr(widget, "build"):
            widget.build()
        self._body.fill(widget if self._kind.wide else scrolling(column(widget)))
        self._readiness.setVisible(not self._kind.wide)
        widget.setFocus()
        self._present()

    @property
    def _kind(self) -> PageKind:
        return ALL_PAGES[self._page.title]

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

    def _show_problem(self, page: Page) -> None:
        if page != self._page or not self._kind.wide:
            self.open(page)
        self._readiness.setVisible(not self._kind.wide)
        if hasattr(self._widget, "show_problem"):
            self._widget.show_problem()

    def _game_added(self) -> None:
        self.open(Page(QUESTIONS, len(self.draft.games) - 1))
        self._saved()

    def _saved(self) -> None:
        self._seen = self._versions()
        self._page = Page(self._page.title, min(self._page.game, len(self.draft.games) - 1))
        self._menu.present(self._page, self._faults)
        self._soon.start()

    def _check(self) -> None:
        draft, aired, port = self.draft, self._library.aired, self._running.usual_port
        self._tasks.in_background(lambda: (examine(draft, aired, port), past_runs_in(draft.folder)), self._checked)

    def _checked(self, found: tuple[Findings, list[PastRun]]) -> None:
        # The page may have been left while it was being checked.
        if isValid(self) and isValid(self.bar):
            findings, self._past_runs = found
            if (last := findings.past_run) != self._last_run and last and last.resumable and not self._running.what:
                self._tasks.told.emit(f"The last run can be resumed. {last.summary}.")
            self._last_run = None if self._running.what else last
            self._faults = findings.faults
            self._readiness.present(findings)
            self.bar.present(findings)
            self._present()
            self.titled.emit(self.draft.title)
