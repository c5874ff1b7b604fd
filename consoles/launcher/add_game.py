"""Adds a game to a show, with rules and a sheet of its own."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from consoles.launcher.draft import ShowDraft, format_titles, typed
from consoles.launcher.game_choice import BLANK, SAMPLE, GameChoice
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import panel, paragraph, push_button
from consoles.layouts import column, row
from showctl.offline import NewGame, prepare_game


class AddGame(QWidget):
    added = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        super().__init__()
        self._draft, self._tasks = draft, tasks
        played = [typed(draft.game(index), "format", str) for index in range(len(draft.games))]
        self._choice = GameChoice(min(format_titles(), key=played.count), BLANK)
        self._button = push_button("Add the game", self._add, primary=True)
        note = paragraph(
            f"It will be game {len(played) + 1}, with the same players. You can change them afterwards.", "dim"
        )
        self.setLayout(column(panel("Add a game", *self._choice.fields(), row(note, self._button, grow=note)), None))

    def _add(self) -> None:
        draft, choice = self._draft, self._choice
        name, rules, sample = choice.format.value, choice.rules.value, choice.source.value == SAMPLE

        def prepared(game: NewGame) -> None:
            draft.add_game(game.keys)
            if isValid(self):
                self.added.emit()
            # Turning to the new game's page takes any notice away, so this comes after it.
            if sample and not game.has_sample:
                self._tasks.told.emit("An earlier game has the sample questions, so this one starts blank.")

        self._tasks.behind(
            self._button, "Adding…", lambda: prepare_game(draft.path, name, rules, sample=sample), prepared
        )
