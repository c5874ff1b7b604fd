"""An open show: its pages to edit on the left, and whether it can start on the right."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget
from shiboken6 import isValid

from consoles.launcher.draft import ShowDraft
from consoles.launcher.editor import Editor
from consoles.launcher.faults import LOOK, PAST_RUNS, SETUP, Fault, Page
from consoles.launcher.game_editor import GameEditor
from consoles.launcher.look_editor import LookEditor
from consoles.launcher.past_runs import PastRun, PastRuns, past_runs_in
from consoles.launcher.readiness import Findings, Readiness, examine
from consoles.launcher.running import RunningShow
from consoles.launcher.setup_editor import SetupEditor
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, push_button
from consoles.layouts import column, row, scrolling
from showctl.errors import Unusable

CHECK_AFTER_MS = 250
MENU_WIDTH = 170


class ShowPage(QWidget):
    titled = Signal(str)

    def __init__(self, path: Path, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self.draft, self._tasks, self._running = ShowDraft(path), tasks, running
        self._page: Page = 0
        self._seen: object = None
        self._faults: list[Fault] = []
        self._editor: Editor | None = None
        self._tabs: dict[Page, tuple[QPushButton, str]] = {}
        self._menu, self._body, self._past_runs = ContentArea(), ContentArea(), PastRuns(tasks, running)
        self._readiness = Readiness(self.draft, tasks, running)
        self._soon = QTimer(self, singleShot=True, interval=CHECK_AFTER_MS)
        self._soon.timeout.connect(self._check)
        self._scroll, menu = scrolling(column(self._body, self._past_runs)), scrolling(column(self._menu))
        menu.setFixedWidth(MENU_WIDTH)
        self.setLayout(row(menu, self._scroll, self._readiness, grow=self._scroll, gap=14))
        running.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Takes in whatever other programs have done to the files."""
        if self._versions() != self._seen:
            self._open(self._page)
        # A running show saves its own changes to the rig.
        self._body.setEnabled(not self._running.what)
        self._check()

    def _versions(self) -> object:
        return [file.exists() and file.stat().st_mtime_ns for file in (self.draft.path, self.draft.rig)]

    def _open(self, page: Page) -> None:
        draft, tasks = self.draft, self._tasks
        with suppress(Unusable):
            draft.load()
        if isinstance(page, int):
            page = min(page, len(draft.games) - 1)
        if page != self._page:
            self._scroll.verticalScrollBar().setValue(0)
        self._page, self._seen = page, self._versions()
        self._list_pages()
        self._past_runs.setVisible(page == PAST_RUNS)
        self._body.setVisible(page != PAST_RUNS)
        editor: Editor
        if isinstance(page, int):
            editor = GameEditor(draft, tasks, page)
            editor.removed.connect(partial(self._open, page))
        elif page == PAST_RUNS:
            self._mark_faults()
            return
        else:
            editor = (LookEditor if page == LOOK else SetupEditor)(draft, tasks)
        editor.saved.connect(self._saved)
        editor.build()
        self._body.fill(editor)
        self._editor = editor
        self._mark_faults()

    def _mark_faults(self) -> None:
        if self._editor and self._page != PAST_RUNS:
            self._editor.mark([fault for fault in self._faults if self._page in fault.pages])
        for page, (tab, title) in self._tabs.items():
            faulty = any(page in fault.pages and fault.level == "error" for fault in self._faults)
            tab.setText(f"{title}  ✕" if faulty else title)

    def _list_pages(self) -> None:
        count, self._tabs = len(self.draft.games), {}
        games = [self._tab(f"Game {index + 1}" if count > 1 else "The game", index) for index in range(count)]
        others = [self._tab(name, name) for name in (LOOK, SETUP, PAST_RUNS)]
        self._menu.fill(*games, _entry("+  Add a game", self._add_game), *others, None, gap=4)

    def _tab(self, title: str, page: Page) -> QPushButton:
        tab = _entry(title, partial(self._open, page))
        tab.setCheckable(True)
        tab.setChecked(page == self._page)
        self._tabs[page] = tab, title
        return tab

    def _add_game(self) -> None:
        if self._tasks.attempt(self.draft.add_game):
            self._open(len(self.draft.games) - 1)
            self._saved()

    def _saved(self) -> None:
        self._seen = self._versions()
        self._soon.start()

    def _check(self) -> None:
        draft = self.draft
        self._tasks.in_background(lambda: (examine(draft), past_runs_in(draft.folder)), self._checked)

    def _checked(self, found: tuple[Findings, list[PastRun]]) -> None:
        # The page may have been left while it was being checked.
        if isValid(self):
            self._readiness.present(found[0])
            self._faults = found[0].faults
            self._mark_faults()
            self._past_runs.list_all(found[1])
            self.titled.emit(self.draft.title)


def _entry(title: str, action: Callable[[], object]) -> QPushButton:
    made = push_button(title, action, tone="quiet")
    made.setStyleSheet("text-align: left; padding: 10px 14px;")
    return made
