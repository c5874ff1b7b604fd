"""The few things that a show cannot do without. The rest is set on the show's own page."""

import re
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget
from shiboken6 import isValid

from consoles.launcher.draft import format_titles, rules_titles
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import SHEETS, Menu, NameList, choose_file, field, panel, paragraph, push_button
from consoles.layouts import column, row
from consoles.style import restyle
from showctl.offline import PLAYERS, Report, check_sheet, counted, known_rules, write_show

UNTITLED = "Quiz night"
SAMPLE = "With no file, you get a sheet of sample questions, to play as they are or to type over."
WIDTH = 760


def free_folder(home: Path, title: str) -> Path:
    """Finds an unused folder name that follows the title, as far as every system allows."""
    name = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split())[:60].strip(". ") or UNTITLED
    folders = (home / (f"{name} {number}" if number > 1 else name) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


class NewShow(QWidget):
    created = Signal(Path)

    def __init__(self, tasks: Tasks, sheet: Path | None = None) -> None:
        super().__init__()
        self._tasks, self._home = tasks, user_documents_path() / "Quiz shows"
        self._title, self._sheet, self._players = QLineEdit(), QLineEdit(), NameList([])
        self._reading, self._folder = paragraph(SAMPLE, "dim"), paragraph()
        self._title.setPlaceholderText(UNTITLED)
        self._title.textChanged.connect(self._name_folder)
        self._sheet.setPlaceholderText("Drop a spreadsheet here")
        # A file that is dropped goes to the window, which knows what to do with it.
        self._title.setAcceptDrops(False)
        self._sheet.setAcceptDrops(False)
        self._sheet.textEdited.connect(lambda: self._say("" if self._sheet.text() else SAMPLE))
        self._format = Menu(format_titles(), next(iter(format_titles())), self._offer_rules)
        self._rules = Menu({}, "", lambda _: None)
        create = push_button("Create the show", lambda: tasks.attempt(self._create), primary=True)
        create.setMinimumSize(200, 44)
        form = panel(
            "",
            field("Title", self._title),
            field("Questions", self._sheet, push_button("Choose a file…", self._choose_sheet)),
            field("", self._reading),
            field("Game", self._format),
            field("Rules", self._rules),
            field("Players", self._players, help="One per line, in seat order. You can change them later."),
            field("Saved in", self._folder, push_button("Change…", self._choose_home)),
            row(None, create),
        )
        form.setFixedWidth(WIDTH)
        self.setLayout(row(None, column(form, None), None))
        self.setFocusProxy(self._title)
        self._offer_rules(self._format.value)
        self._name_folder()
        if sheet:
            self.use_sheet(sheet)

    def use_sheet(self, sheet: Path) -> None:
        self._sheet.setText(str(sheet))
        self._say("Reading it…")
        self._tasks.in_background(lambda: check_sheet(sheet), self._read)

    def _read(self, report: Report) -> None:
        """Picks the game and the rules that suit the sheet."""
        if not isValid(self):
            return
        if not report.games:
            self._say(report.problems[0].message, "error")
            return
        plan = report.games[0][0]
        self._format.offer(format_titles(), plan.format)
        self._offer_rules(plan.format, plan.rules)
        found = f"Found {counted(len(report.sheets[0].questions), 'question')}"
        if report.errors:
            self._say(f"{found}, and {counted(len(report.errors), 'problem')} to fix on the next page.", "warning")
        else:
            self._say(f"{found}. The game and rules below were chosen to match.", "good")

    def _say(self, text: str, kind: str = "dim") -> None:
        self._reading.setText(text)
        restyle(self._reading, "kind", kind)

    def _offer_rules(self, format_name: str, rules: str | None = None) -> None:
        self._rules.offer(rules_titles(format_name), known_rules(format_name, rules))

    def _name_folder(self) -> None:
        self._folder.setText(str(free_folder(self._home, self._title.text())))

    def _choose_sheet(self) -> None:
        if sheet := choose_file(self, "Choose the questions", user_documents_path(), SHEETS):
            self.use_sheet(sheet)

    def _choose_home(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Save the show in", str(self._home)):
            self._home = Path(name)
            self._name_folder()

    def _create(self) -> None:
        # Windows puts quotes around a path that is copied.
        title, sheet = self._title.text().strip(), self._sheet.text().strip().strip('"')
        path = write_show(
            free_folder(self._home, title),
            format=self._format.value,
            rules=self._rules.value,
            title=title or UNTITLED,
            players=self._players.names or PLAYERS,
            questions=Path(sheet).expanduser() if sheet else None,
        )
        self.created.emit(path)
