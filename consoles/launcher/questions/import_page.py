"""Shows a file's first questions as they will be played, lets its columns be corrected, and takes them in."""

import secrets
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import without_file_syntax
from consoles.launcher.library import library_of
from consoles.launcher.questions.edited_game import EditedGame
from consoles.launcher.questions.import_columns import ImportColumns
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, panel, paragraph, push_button
from consoles.layouts import Item, column, row, scrolling
from showctl.offline import Question, ReadAs, Tried, counted, importing, try_file, with_own_media

QUESTIONS_SHOWN, PROBLEMS_SHOWN = 12, 4
COLUMNS_WIDTH = 400


class ImportPage(QWidget):
    closed = Signal()

    def __init__(self, path: Path, game: EditedGame, draft: ShowDraft, tasks: Tasks) -> None:
        super().__init__()
        self._path, self._game, self._draft, self._tasks = path, game, draft, tasks
        self._tried: Tried | None = None
        self._columns, self._questions, self._summary = ImportColumns(), ContentArea(), paragraph("Reading…", "dim")
        self._columns.changed.connect(self._read)
        is_blank = game.document.is_blank
        replace = push_button(
            "Import" if is_blank else "Replace the questions", partial(self._take, adding=False), primary=True
        )
        add = push_button("Add to the questions", partial(self._take, adding=True))
        self._buttons = push_button("Only add it to the library", self._shelve), add, replace
        left = panel("Columns", scrolling(column(self._columns)))
        left.setFixedWidth(COLUMNS_WIDTH)
        right = panel("The first questions, as they will be played", scrolling(column(self._questions)))
        body = row(left, right, grow=right, gap=10)
        foot = row(
            self._summary, push_button("Cancel", self.closed.emit, tone="quiet"), *self._buttons, grow=self._summary
        )
        self.setLayout(column(paragraph(f"Import {path.name}", "title"), body, foot, grow=body, gap=10))
        add.setHidden(is_blank)
        self._read(ReadAs())

    def _read(self, read_as: ReadAs) -> None:
        self._offer(False)
        self._tasks.lane("import").in_background(lambda: try_file(self._path, read_as), self._present, owner=self)

    def _offer(self, possible: bool) -> None:
        for button in self._buttons:
            button.setEnabled(possible)

    def _present(self, tried: Tried) -> None:
        if tried.sheet.read_as != self._columns.read_as:
            return
        self._tried, sheet = tried, tried.sheet
        self._columns.present(tried)
        if tried.refusal and tried.columns and self._columns.is_complete and sheet.read_as.columns is None:
            # The cells showed which column is which, though the headings did not.
            self._columns.confirm()
            return
        usable = bool(sheet.questions) and not tried.refusal and self._columns.is_complete
        self._offer(usable)
        self._questions.fill(
            *self._notes(tried), *map(_card, sheet.questions[:QUESTIONS_SHOWN] if usable else ()), None, gap=8
        )
        summary = counted(len(sheet.questions), "question") + (
            f", and {sheet.dropped:,} left out" if sheet.dropped else ""
        )
        if importing.is_bank(sheet):
            summary += ". One game’s worth is drawn at random, and all are in the library"
        self._summary.setText(f"{summary}." if usable else "")

    def _notes(self, tried: Tried) -> Iterator[Item]:
        if not self._columns.is_complete:
            yield paragraph("Choose the column that has the clue, and the one that has the response.", "warning")
            return
        if tried.refusal or not (tried.sheet.questions or tried.sheet.problems):
            yield paragraph(without_file_syntax(tried.refusal) or "The file has no questions.", "error")
            return
        problems = sorted(tried.sheet.problems, key=lambda problem: "row" in problem.message.partition(":")[0])
        for problem in problems[:PROBLEMS_SHOWN]:
            text = without_file_syntax(problem.message).removeprefix(self._path.name).lstrip(": ")
            yield paragraph(f"{'Left out' if problem.level == 'error' else 'Check this'}: {text}", problem.level)
        if (more := len(problems) - PROBLEMS_SHOWN) > 0:
            yield paragraph(f"And {more:,} more.", "dim")
        if tried.sheet.dropped:
            yield paragraph("Correct those rows in the file and import it again, or type them in afterwards.", "dim")

    def _shelve(self) -> None:
        library_of(self._tasks).add_bank(self._path, self._columns.read_as)
        self._tasks.told.emit(f"{self._path.name} is in the library.")
        self.closed.emit()

    def _take(self, *, adding: bool) -> None:
        assert self._tried
        sheet, game, folder = self._tried.sheet, self._game, self._draft.folder

        def take(questions: list[Question]) -> None:
            laid = (
                importing.added_to(game.rules, game.document, questions)
                if adding
                else importing.in_place_of(game.rules, questions)
            )
            spared = len(laid.document.piles[-1]) - (len(game.document.piles[-1]) if adding else 0)
            game.change(laid.document, None, rules=laid.rules)
            library_of(self._tasks).add_bank(self._path, sheet.read_as)
            last = laid.document.outline.piles[-1]
            where = f", of which {spared:,} went to {last.title}" if spared and last.round else ""
            self._tasks.told.emit(f"Imported {counted(len(questions), 'question')}{where}. Undo takes them out again.")
            self.closed.emit()

        self._offer(False)
        lane = self._tasks.lane("import")
        lane.in_background(
            lambda: with_own_media(importing.for_one_game(sheet, secrets.randbits(32)), folder), take, self
        )
        lane.in_background(lambda: True, self._offer, self)


def _card(question: Question) -> QWidget:
    place = f"Round {question.round}" if isinstance(question.round, int) else (question.round or "").capitalize()
    facts = (
        f"Grade {question.grade}" if question.grade else place,
        question.category,
        f"{question.value:,}" if question.value else "",
        "Daily Double" if question.daily_double else "",
        *(media.file.name for media in (question.media, question.answer_media) if media),
    )
    lines = [
        paragraph(" · ".join(filter(None, facts)), "caption"),
        paragraph(question.clue),
        paragraph("     ".join(f"{chr(65 + index)}  {choice}" for index, choice in enumerate(question.choices)), "dim"),
        paragraph(f"✓  {question.response}", "good"),
    ]
    card = style.frame("card")
    card.setLayout(column(*(line for line in lines if line.text()), gap=2, margin=10))
    return card
