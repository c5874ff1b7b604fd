"""The few things that a show cannot do without. The rest is set on the show's own pages."""

from functools import partial
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget
from shiboken6 import isValid

from consoles.launcher.draft import format_titles
from consoles.launcher.game_choice import BLANK, SAMPLE, GameChoice
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import SHEETS, NameList, choose_file, field, panel, paragraph, push_button
from consoles.layouts import column, row, scrolling
from consoles.style import restyle
from showctl.offline import (
    PLAYERS,
    UNTITLED,
    Report,
    check_sheet,
    counted,
    free_folder,
    write_show,
)

FILE = "file"
WIDTH = 760


def shows_folder() -> Path:
    return user_documents_path() / "Quiz shows"


class NewShow(QWidget):
    created = Signal(Path, object)
    """The show, and a file that is to be imported into it."""

    def __init__(self, tasks: Tasks, sheet: Path | None = None) -> None:
        super().__init__()
        self._tasks, self._home, self._sheet = tasks, shows_folder(), sheet
        self._title, self._players = QLineEdit(), NameList([])
        self._reading, self._folder = paragraph("", "dim"), paragraph()
        self._title.setPlaceholderText(UNTITLED)
        self._title.textChanged.connect(self._name_folder)
        # A file that is dropped goes to the window, which knows what to do with it.
        self._title.setAcceptDrops(False)
        self._game = game = GameChoice(next(iter(format_titles())), BLANK)
        game.source.add(FILE, "From a file", push_button("Choose a file…", self._choose_sheet), self._reading)
        self._create = push_button("Create the show", self._write, primary=True)
        self._create.setMinimumSize(200, 44)
        form = panel(
            "",
            field("Title", self._title),
            *game.fields(),
            field("Players", self._players, help="People or teams, one per line. You can change them later."),
            field("Saved in", self._folder, push_button("Change…", self._choose_home)),
            row(None, self._create),
        )
        form.setFixedWidth(WIDTH)
        self.setLayout(column(scrolling(row(None, column(form, None), None))))
        self.setFocusProxy(self._title)
        self._name_folder()
        if sheet:
            self.use_sheet(sheet)

    def use_sheet(self, sheet: Path) -> None:
        self._sheet = sheet
        self._game.source.select(FILE)
        self._say(f"Reading {sheet.name}…")
        self._tasks.in_background(lambda: check_sheet(sheet), partial(self._read, sheet))

    def _read(self, sheet: Path, report: Report) -> None:
        """Picks the game and the rules that suit the sheet."""
        if not isValid(self):
            return
        if not report.games:
            self._say(f"You will be shown {sheet.name} on the next page, to say how it is read.", "warning")
            return
        plan = report.games[0][0]
        self._game.choose(plan.format, plan.rules)
        found = f"Found {counted(len(report.sheets[0].questions), 'question')} in {sheet.name}"
        self._say(f"{found}. The game and rules were chosen to match.", "good")

    def _say(self, text: str, kind: str = "dim") -> None:
        self._reading.setText(text)
        restyle(self._reading, "kind", kind)

    def _name_folder(self) -> None:
        self._folder.setText(str(free_folder(self._home, self._title.text())))

    def _choose_sheet(self) -> None:
        if sheet := choose_file(self, "Choose the questions", user_documents_path(), SHEETS):
            self.use_sheet(sheet)

    def _choose_home(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Save the show in", str(self._home)):
            self._home = Path(name)
            self._name_folder()

    def _write(self) -> None:
        title, source, names = self._title.text().strip() or UNTITLED, self._game.source.value, self._players.names
        folder = free_folder(self._home, title)
        if source == FILE and not self._sheet:
            self._choose_sheet()
            return
        sheet = self._sheet if source == FILE else None
        write = partial(
            write_show,
            folder,
            format=self._game.format.value,
            rules=self._game.rules.value,
            title=title,
            players=names or PLAYERS,
            blank=source != SAMPLE,
        )
        self._tasks.behind(
            self._create, "Creating…", write, lambda path: self.created.emit(path, sheet) if isValid(self) else None
        )
