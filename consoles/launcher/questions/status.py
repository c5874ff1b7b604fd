"""Under the grid: how many cells have problems, and whether everything is saved."""

from collections.abc import Sized

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.questions.edited_game import EditedGame
from consoles.launcher.widgets import paragraph, push_button
from consoles.layouts import row
from showctl.offline import counted

HINT = "Click a cell and type. Tab goes on."


class StatusLine(QWidget):
    problem_asked = Signal()

    def __init__(self, game: EditedGame) -> None:
        super().__init__()
        self._game = game
        self._matches: Sized | None = None
        self._problems, self._saving = push_button("", self.problem_asked.emit, tone="quiet"), paragraph("", "dim")
        self._problems.setToolTip("Go to the next one")
        self._saving.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._saving.setFont(style.font(14))
        self.setLayout(row(self._saving, self._problems, grow=self._saving))
        game.saving_changed.connect(self._draw)

    def present(self, matches: Sized | None) -> None:
        self._matches = matches
        self._draw()

    def _draw(self) -> None:
        game = self._game
        errors = sum(problems[0].level == "error" for problems in game.problems.values())
        text = f"✕  {errors:,} to fix" if errors else f"!  {counted(len(game.problems), 'warning')}"
        self._problems.setText(text)
        self._problems.setVisible(bool(game.problems))
        self._problems.setStyleSheet(f"color: {style.ERROR if errors else style.WARNING};")
        if game.trouble:
            said = f"Not saved yet. {game.trouble}"
        elif self._matches is not None:
            said = f"{len(self._matches):,} found" + (". Enter goes to the next." if len(self._matches) > 1 else "")
        else:
            said = HINT if game.document.is_blank else "Saved" if game.is_saved else "Saving…"
        self._saving.setText(said)
        style.restyle(self._saving, "kind", "error" if game.trouble else "dim")
