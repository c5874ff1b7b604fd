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
LOOK, SETUP, PAST_RUNS = "Title and look", "The room", "Recordings"
Page = int | str
"""A game by its index, or another page by its name."""


class ShowPage(QWidget):
    titled = Signal(str)

    def __init__(self, path: Path, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self.draft, self._tasks, self._running = ShowDraft(path), tasks, running
        self._page: Page = 0
        self._seen: object = None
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
            return
        else:
            editor = (LookEditor if page == LOOK else SetupEditor)(draft, tasks)
        editor.saved.connect(self._saved)
        editor.build()
        self._body.fill(editor)

    def _list_pages(self) -> None:
        count = len(self.draft.games)
        games = [self._tab(f"Game {index + 1}" if count > 1 else "The game", index) for index in range(count)]
        others = [self._tab(name, name) for name in (LOOK, SETUP, PAST_RUNS)]
        self._menu.fill(*games, _entry("+  Add a game", self._add_game), *others, None, gap=4)

    def _tab(self, title: str, page: Page) -> QPushButton:
        tab = _entry(title, partial(self._open, page))
        tab.setCheckable(True)
        tab.setChecked(page == self._page)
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
            self._past_runs.list_all(found[1])
            self.titled.emit(self.draft.title)


def _entry(title: str, action: Callable[[], object]) -> QPushButton:
    made = push_button(title, action, tone="quiet")
    made.setStyleSheet("text-align: left; padding: 10px 14px;")
    return made
