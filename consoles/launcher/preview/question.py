"""The question that is being edited, as the audience will see it, with Play from here."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from consoles.launcher.draft import ShowDraft
from consoles.launcher.preview.programme import ProgrammePreview
from consoles.launcher.preview.switch import Switch
from consoles.launcher.running import RunningShow
from consoles.launcher.setup.summary import network_flags
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import push_button
from consoles.layouts import column, row
from showctl.offline import GamePreview, Question, prepare_rehearsal, unfinished_game


class QuestionPreview(QWidget):
    about_to_play = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self._draft, self._tasks, self._running = draft, tasks, running
        self._games: dict[int, GamePreview] = {}
        self._index, self._slot = 0, ""
        self._question: Question | None = None
        self._board: list[Question] = []
        self.programme = ProgrammePreview()
        self._revealed = Switch({False: "Question", True: "Answer"}, self._show)
        self._play = push_button("Play from here", self._rehearse)
        self._play.setToolTip(
            "Rehearse this question in the real console and display. It reaches no desk, and does not count as aired."
        )
        self.setLayout(column(self.programme, row(self._revealed, None, self._play), grow=self.programme))
        running.changed.connect(self._offer)
        self._offer()

    def show_question(self, game_index: int, question: Question | None, slot: str = "") -> None:
        """Shows a question, or else the game's titles. `slot` is where it is played, such as `2 C4` or `final`."""
        if not question or (game_index, question, slot) != (self._index, self._question, self._slot):
            self._index, self._question, self._slot, self._board = game_index, question, slot, []
            self._show()

    def show_board(self, game_index: int, cells: list[Question]) -> None:
        """Shows one round's board, which has these questions."""
        if (game_index, cells) != (self._index, self._board):
            self._index, self._question, self._board = game_index, None, cells
            self._show()

    def show_answer(self, revealed: bool) -> None:
        """Works the switch, as when the caret moves between a question and its answer."""
        self._revealed.choose(revealed)

    def refresh(self) -> None:
        """Reads the show file and its theme again."""
        self._games.clear()
        self._show()

    def _show(self) -> None:
        if self._index not in self._games:
            self._games[self._index] = GamePreview(unfinished_game(self._draft.path, self._index))
        game, question = self._games[self._index], self._question
        if question:
            view = game.question(question, self._slot, revealed=self._revealed.value)
        else:
            view = game.board(self._board) if self._board else game.scene("titles")
        self.programme.show_view(view, game.theme)
        self._offer()

    def _offer(self) -> None:
        question = self._question
        self._revealed.setEnabled(question is not None)
        self._play.setEnabled(bool(question and (question.clue or question.media)) and not self._running.what)

    def _rehearse(self) -> None:
        self.about_to_play.emit()
        if self._question:
            draft = self._draft
            work = partial(_prepare, draft.path, draft.rig, self._index, self._question, self._slot)
            self._tasks.in_background(work, partial(_start, self._running))


def _prepare(show: Path, rig: Path, index: int, question: Question, slot: str) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="showctl-rehearsal-"))
    try:
        return prepare_rehearsal(show, rig, index, question, slot, folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _start(running: RunningShow, log: Path) -> None:
    """Runs the rehearsal, and deletes its folder when it ends."""
    remove = partial(shutil.rmtree, log.parent, ignore_errors=True)

    def changed() -> None:
        if not running.what:
            running.changed.disconnect(changed)
            remove()

    if running.what:
        # A second click, made while the first was being prepared.
        remove()
        return
    running.start("The rehearsal", "run", log, *network_flags(log.with_name("rig.toml")))
    running.changed.connect(changed)
