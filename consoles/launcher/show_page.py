"""An open show: its parts to edit on the left, and whether it can start on the right."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget
from shiboken6 import isValid

from consoles.launcher.draft import Draft
from consoles.launcher.editor import Editor
from consoles.launcher.errands import Errands
from consoles.launcher.game_editor import GameEditor
from consoles.launcher.look_editor import LookEditor
from consoles.launcher.readiness import Findings, Readiness, examine
from consoles.launcher.recordings import Recording, Recordings, recordings_in
from consoles.launcher.room_editor import RoomEditor
from consoles.launcher.running import Running
from consoles.launcher.widgets import Slot, push
from consoles.layouts import column, row, scrolling
from showctl.errors import Unusable

CHECK_AFTER_MS = 250
MENU_WIDTH = 170
LOOK, ROOM, RECORDINGS = "Title and look", "The room", "Recordings"
Part = int | str
"""A game by its index, or another page by its name."""


class ShowPage(QWidget):
    titled = Signal(str)

    def __init__(self, path: Path, errands: Errands, running: Running) -> None:
        super().__init__()
        self.draft, self._errands, self._running = Draft(path), errands, running
        self._part: Part = 0
        self._seen: object = None
        self._menu, self._body, self._recordings = Slot(), Slot(), Recordings(errands, running)
        self._readiness = Readiness(self.draft, errands, running)
        self._soon = QTimer(self, singleShot=True, interval=CHECK_AFTER_MS)
        self._soon.timeout.connect(self._check)
        self._scroll, menu = scrolling(column(self._body, self._recordings)), scrolling(column(self._menu))
        menu.setFixedWidth(MENU_WIDTH)
        self.setLayout(row(menu, self._scroll, self._readiness, grow=self._scroll, gap=14))
        running.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Takes in whatever other programs have done to the files."""
        if self._versions() != self._seen:
            self._open(self._part)
        # A running show saves its own changes to the rig.
        self._body.setEnabled(not self._running.what)
        self._check()

    def _versions(self) -> object:
        return [file.exists() and file.stat().st_mtime_ns for file in (self.draft.path, self.draft.rig)]

    def _open(self, part: Part) -> None:
        draft, errands = self.draft, self._errands
        with suppress(Unusable):
            draft.load()
        if isinstance(part, int):
            part = min(part, len(draft.games) - 1)
        if part != self._part:
            self._scroll.verticalScrollBar().setValue(0)
        self._part, self._seen = part, self._versions()
        self._list_parts()
        self._recordings.setVisible(part == RECORDINGS)
        self._body.setVisible(part != RECORDINGS)
        editor: Editor
        if isinstance(part, int):
            editor = GameEditor(draft, errands, part)
            editor.removed.connect(partial(self._open, part))
        elif part == RECORDINGS:
            return
        else:
            editor = (LookEditor if part == LOOK else RoomEditor)(draft, errands)
        editor.saved.connect(self._saved)
        editor.build()
        self._body.fill(editor)

    def _list_parts(self) -> None:
        count = len(self.draft.games)
        games = [self._tab(f"Game {index + 1}" if count > 1 else "The game", index) for index in range(count)]
        others = [self._tab(name, name) for name in (LOOK, ROOM, RECORDINGS)]
        self._menu.fill(*games, _entry("+  Add a game", self._add_game), *others, None, gap=4)

    def _tab(self, title: str, part: Part) -> QPushButton:
        tab = _entry(title, partial(self._open, part))
        tab.setCheckable(True)
        tab.setChecked(part == self._part)
        return tab

    def _add_game(self) -> None:
        if self._errands.attempt(self.draft.add_game):
            self._open(len(self.draft.games) - 1)
            self._saved()

    def _saved(self) -> None:
        self._seen = self._versions()
        self._soon.start()

    def _check(self) -> None:
        draft = self.draft
        self._errands.later(lambda: (examine(draft), recordings_in(draft.folder)), self._checked)

    def _checked(self, found: tuple[Findings, list[Recording]]) -> None:
        # The page may have been left while it was being checked.
        if isValid(self):
            self._readiness.present(found[0])
            self._recordings.list_all(found[1])
            self.titled.emit(self.draft.title)


def _entry(title: str, action: Callable[[], object]) -> QPushButton:
    made = push(title, action, tone="quiet")
    made.setStyleSheet("text-align: left; padding: 10px 14px;")
    return made
