"""A game's Questions page: the editor, or an import in its place."""

from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from consoles.launcher.draft import ShowDraft
from consoles.launcher.questions.edited_game import EditedGame
from consoles.launcher.questions.import_page import ImportPage
from consoles.launcher.questions.workspace import Workspace
from consoles.launcher.running import RunningShow
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import SHEETS, ContentArea, choose_file, panel, paragraph, push_button
from consoles.layouts import row
from showctl.errors import Unusable
from showctl.offline import Reading


class QuestionsPage(QStackedWidget):
    saved = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks, running: RunningShow, index: int) -> None:
        super().__init__()
        self._draft, self._tasks, self._running = draft, tasks, running
        self._sheet, self._notice = draft.sheet(index), ContentArea()
        self.workspace: Workspace | None = None
        self._to_import: Path | None = None
        self._wants_problem = False
        self.addWidget(self._notice)
        self._open()

    def import_file(self, path: Path | None) -> None:
        path = path or choose_file(self, "Import questions", user_documents_path(), SHEETS)
        if self.workspace is None:
            self._to_import = path
        elif path:
            self._close_import()
            page = ImportPage(path, self.workspace.game, self._draft, self._tasks)
            page.closed.connect(self._close_import)
            self.setCurrentIndex(self.addWidget(page))

    def show_problem(self) -> None:
        """Goes to a cell that has a problem, as soon as that is known."""
        self._wants_problem = True
        if self.workspace and self.workspace.game.problems:
            self._checked()

    def flush(self) -> None:
        if self.workspace:
            self.workspace.game.flush()

    def leave(self) -> None:
        if self.workspace:
            self.workspace.game.close()

    def refresh(self) -> None:
        if self.workspace:
            self.workspace.side.preview.refresh()
            self.workspace.game.read_again()
        else:
            self._open()

    def _open(self, *, empty: bool = False) -> None:
        def read() -> Reading | Unusable:
            try:
                return self._sheet.read(empty=empty)
            except Unusable as error:
                return error

        self._notice.fill(paragraph("Opening the questions…", "dim"), None)
        self._tasks.lane("sheet").in_background(read, self._opened, owner=self)

    def _opened(self, reading: Reading | Unusable) -> None:
        if self.workspace:
            return
        if isinstance(reading, Unusable):
            buttons = push_button("Try again", self._open), push_button("Start with no questions", self._start_empty)
            note = paragraph("Starting with no questions leaves that file as it is. You can then import it.", "dim")
            self._notice.fill(
                panel("The questions cannot be edited", paragraph(str(reading), "error"), note, row(*buttons, None)),
                None,
            )
            return
        game = EditedGame(self, self._draft, self._tasks, self._sheet, reading)
        self.workspace = Workspace(game, self._draft, self._tasks, self._running)
        game.saved.connect(self.saved)
        game.checked.connect(self._checked)
        self.workspace.importing.connect(self.import_file)
        self.setCurrentIndex(self.addWidget(self.workspace))
        self.workspace.setFocus()
        if self._to_import:
            self.import_file(self._to_import)

    def _start_empty(self) -> None:
        self._open(empty=True)

    def _checked(self) -> None:
        if self._wants_problem and self.workspace:
            self._wants_problem = False
            self.workspace.go_to_problem()

    def _close_import(self) -> None:
        if isinstance(page := self.currentWidget(), ImportPage) and self.workspace:
            self.setCurrentWidget(self.workspace)
            self.removeWidget(page)
            page.deleteLater()
            self.workspace.setFocus()
