"""The editor of an open game: the grid, the side panel and the library, kept in step with its questions."""

from collections.abc import Collection
from functools import partial

import msgspec
from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from consoles.launcher.draft import ShowDraft
from consoles.launcher.library import LibraryPanel, library_of
from consoles.launcher.library.hits import QUESTIONS_MIME_TYPE
from consoles.launcher.questions import navigation
from consoles.launcher.questions.actions import Action, Actions
from consoles.launcher.questions.cells import Cells, tabs_of
from consoles.launcher.questions.edited_game import EditedGame
from consoles.launcher.questions.grid import Grid, local_files
from consoles.launcher.questions.side_panel import SidePanel
from consoles.launcher.questions.status import StatusLine
from consoles.launcher.questions.tabs import Tabs
from consoles.launcher.questions.text_box import TextBox
from consoles.launcher.running import RunningShow
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import push_button
from consoles.layouts import column, holder, row
from showctl.offline import HEAD, MEDIA_KINDS, PILES, Document, Question, Spot, shaping

SIDE_SHARE, MIN_SIDE_WIDTH, MAX_SIDE_WIDTH = 0.36, 340, 560
COVERED = (
    "The Final stands on the last board’s last clue. To play it as usual, turn off Final on the board, under Rules."
)
Keys = QKeySequence.StandardKey


class Workspace(QWidget):
    importing = Signal(object)
    """A file to import, or None to ask for one."""

    def __init__(self, game: EditedGame, draft: ShowDraft, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self.game, self._tasks, self._library = game, tasks, library_of(tasks)
        self.spot = navigation.typing_order(game.document)[0]
        self._typing_in = ""
        self._actions, self._cells = Actions(game, tasks, draft.folder), Cells(game.document)
        self.grid, self.tabs, self._status = Grid(self._cells), Tabs(), StatusLine(game)
        self.side, self.library = SidePanel(draft, tasks, running, game.sheet.index), LibraryPanel(draft, tasks)
        self._search = QLineEdit(placeholderText="Find", clearButtonEnabled=True)
        self._search.setFixedWidth(150)
        self._search.setAccessibleName("Find")
        self._search.setAcceptDrops(False)
        self._undo, self._redo = (
            push_button(text, partial(self._step, step), tone="quiet")
            for text, step in (("Undo", game.undo), ("Redo", game.redo))
        )
        self._library_button = push_button("Library", lambda: self.show_library(self.library.isHidden()))
        self._library_button.setCheckable(True)
        self._adding = holder(
            row(
                push_button("+ Category", lambda: self._actions.add_column(self.spot.board), tone="quiet"),
                push_button("+ Row", lambda: self._actions.add_row(self.spot.board), tone="quiet"),
                push_button("+ Round", self._actions.add_round, tone="quiet"),
                gap=0,
            )
        )
        importing = push_button("Import…", lambda: self.importing.emit(None))
        top = row(
            self.tabs, self._undo, self._redo, self._search, importing, self._library_button, grow=self.tabs, gap=6
        )
        left = column(self.grid, row(self._adding, self._status, grow=self._status), grow=self.grid, gap=2)
        body = row(left, self.side, self.library, grow=left, gap=10)
        self.setLayout(column(top, body, grow=body, gap=6))
        self.setFocusProxy(self.grid)
        self.library.hide()
        self._connect()
        self._add_shortcuts()
        self._checked()

    def go_to(self, spot: Spot) -> None:
        before, self.spot = self.spot, navigation.nearest(self.game.document, spot)
        self._present()
        if self.spot != before:
            self.side.scroll_to_top()

    def go_to_problem(self) -> None:
        """Goes to the next cell that has an error or, with none, a warning."""
        problems = self.game.problems
        worst = min((each[0].level for each in problems.values()), default="")
        self._go_to_next([spot for spot, each in problems.items() if each[0].level == worst])

    def show_library(self, shown: bool) -> None:
        # Both at once would widen the window.
        (self.side if shown else self.library).hide()
        (self.library if shown else self.side).show()
        self._library_button.setChecked(shown)
        if shown:
            self.library.focus_search()

    def take(self, spot: Spot, data: QMimeData, media_field: str = "media") -> None:
        """Takes whatever was pasted or dropped on a cell."""
        files = local_files(data)
        if data.hasFormat(QUESTIONS_MIME_TYPE):
            encoded = bytes(data.data(QUESTIONS_MIME_TYPE).data())
            self._actions.add_questions(spot, msgspec.json.decode(encoded, type=list[Question]))
        elif files and files[0].suffix.casefold() not in MEDIA_KINDS:
            self.importing.emit(files[0])
        elif files or (data.hasImage() and not data.text()):
            self._take_media(spot, data, media_field)
        elif data.text().strip():
            self._actions.paste_text(spot, data.text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = min(max(round(self.width() * SIDE_SHARE), MIN_SIDE_WIDTH), MAX_SIDE_WIDTH)
        self.side.fit_width(width)
        self.library.setFixedWidth(width)

    def _connect(self) -> None:
        game, grid, question, heading = self.game, self.grid, self.side.question, self.side.heading
        game.changed.connect(lambda: self.go_to(self.spot))
        game.checked.connect(self._checked)
        self._library.changed.connect(self._checked)
        self._actions.went_to.connect(self.go_to)
        self._status.problem_asked.connect(self.go_to_problem)
        self.tabs.currentChanged.connect(self._open_tab)
        self._search.textChanged.connect(self._find)
        self._search.returnPressed.connect(lambda: self._go_to_next(self._cells.matches or ()))
        self.library.chosen.connect(self._add_from_library)
        self.side.preview.about_to_play.connect(lambda: self._tasks.attempt(game.flush))
        grid.chosen.connect(self.go_to)
        grid.opened.connect(self._begin_typing)
        grid.moved.connect(self._actions.move)
        grid.dropped.connect(self.take)
        grid.customContextMenuRequested.connect(self._show_menu)
        question.edited.connect(lambda name, value: self._typed(name, game.document.edit(self.spot, **{name: value})))
        question.added_late.connect(self._added_late)
        question.doubled.connect(self._toggle_daily_double)
        heading.changed.connect(partial(self._typed, "heading"))
        for form in (question, heading):
            form.stepped_out.connect(self._go_on)
            form.escaped.connect(grid.setFocus)
            form.given.connect(lambda data, field: self.take(self.spot, data, field))

    def _add_shortcuts(self) -> None:
        def add(owner: QWidget, keys: Keys | Qt.Key, action: Action) -> None:
            QShortcut(keys, owner, action, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

        add(self, Keys.Undo, partial(self._step, self.game.undo))
        add(self, Keys.Redo, partial(self._step, self.game.redo))
        add(self, Keys.Find, lambda: self._search.setFocus(Qt.FocusReason.ShortcutFocusReason))
        add(self, Qt.Key.Key_F6, self.side.question.boxes["accept"].begin)
        add(self.grid, Keys.Copy, lambda: self._actions.copy(self.spot))
        add(self.grid, Keys.Cut, lambda: self._actions.cut(self.spot))
        add(self.grid, Keys.Paste, self._paste)
        for key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            add(self.grid, key, lambda: self._actions.delete(self.spot))

    def _present(self) -> None:
        game, spot, document = self.game, self.spot, self.game.document
        tabs = tabs_of(document)
        tab = next(tab for tab in tabs if tab.has(spot))
        errors = [each for each, problems in game.problems.items() if problems[0].level == "error"]
        self.tabs.present(tabs, tab, [sum(map(each.has, errors)) for each in tabs])
        text = self._search.text()
        self._cells.matches = navigation.matching(document, text) if text.strip() else None
        self._cells.present(document, tab)
        self.grid.choose(spot)
        self.side.present(document, spot, self._actions.for_spot(spot), self._typing_in)
        self._show_problems()
        self._adding.setVisible(spot.board != PILES)
        self._undo.setEnabled(game.can_undo)
        self._redo.setEnabled(game.can_redo)

    def _show_problems(self) -> None:
        spot, document = self.spot, self.game.document
        reuse = self._library.warning(document.at(spot).question) if spot.holds_question else ""
        reuse = f"{COVERED} {reuse}" if spot == document.covered else reuse
        self.side.show_problems(self.game.problems.get(spot, ()), reuse)
        self._status.present(self._cells.matches)

    def _checked(self) -> None:
        document, aired = self.game.document, self._library.aired
        questions = {spot: document.at(spot).question for spot in document.written()}
        self._cells.problems = self.game.problems
        self._cells.reused = {spot: aired.mark(each) for spot, each in questions.items()} if aired else {}
        self.library.set_used(questions.values())
        self._keeping_text(self._present)

    def _keeping_text(self, action: Action, name: str = "") -> None:
        """Does something that shows the question again, without tidying the field that is being typed in."""
        typing = next((name for name, box in self.side.question.boxes.items() if box.hasFocus()), "")
        self._typing_in = name or typing or ("heading" if self.side.heading.is_typing else "")
        try:
            action()
        finally:
            self._typing_in = ""

    def _typed(self, name: str, document: Document) -> None:
        change = partial(self.game.change, document, self.spot, typing_in=name)
        self._keeping_text(lambda: self._tasks.attempt(change), name)

    def _added_late(self, spot: Spot, name: str, media: object) -> None:
        if self.game.document.has(spot):
            change = partial(self.game.change, self.game.document.edit(spot, **{name: media}), spot)
            self._keeping_text(lambda: self._tasks.attempt(change))

    def _toggle_daily_double(self) -> None:
        self._actions.apply(lambda document: shaping.toggle_daily_double(document, self.spot), self.spot)

    def _step(self, step: Action) -> None:
        def go() -> None:
            if isinstance(spot := step(), Spot):
                self.go_to(spot)

        self._tasks.attempt(go)

    def _begin_typing(self, typed: str) -> None:
        self.show_library(False)
        self.side.form.begin(typed)

    def _go_on(self, step: int) -> None:
        self.go_to(navigation.after(self.game.document, self.spot, step))
        self.side.form.begin(from_the_end=step < 0)
        if isinstance(box := self.focusWidget(), TextBox):
            box.selectAll()

    def _open_tab(self, index: int) -> None:
        tab = tabs_of(self.game.document)[index]
        self.go_to(Spot(PILES, tab.columns[0], 0) if tab.board == PILES else Spot(tab.board, 0, HEAD))
        self.grid.setFocus()

    def _find(self) -> None:
        self._present()
        if (matches := self._cells.matches) and self.spot not in matches:
            self._go_to_next(matches)

    def _go_to_next(self, spots: Collection[Spot]) -> None:
        order = navigation.typing_order(self.game.document)
        start = order.index(self.spot) + 1 if self.spot in order else 0
        if found := next((spot for spot in (*order[start:], *order[:start]) if spot in spots), None):
            self.go_to(found)

    def _paste(self) -> None:
        if data := QGuiApplication.clipboard().mimeData():
            self.take(self.spot, data)

    def _take_media(self, spot: Spot, data: QMimeData, media_field: str) -> None:
        if not spot.holds_question:
            self._tasks.failed.emit("A picture, sound or video goes on a question, and not on a title or a value.")
            return
        self.go_to(spot)
        self.show_library(False)
        self.side.question.media[media_field].take(data)

    def _add_from_library(self, questions: list[Question]) -> None:
        """They go in the first empty cell from the chosen one on, or their grade's deck. Nothing is pushed out."""
        document = self.game.document
        decks = {pile.grade: index for index, pile in enumerate(document.outline.piles) if pile.grade}
        for grade, deck in decks.items():
            if graded := [each for each in questions if each.grade == grade]:
                self._actions.add_questions(Spot(PILES, deck, len(document.piles[deck])), graded)
        if not (questions := [each for each in questions if each.grade not in decks]):
            return
        order = navigation.typing_order(document)
        ahead = order[order.index(self.spot) :] if self.spot in order else order
        empty = (spot for spot in ahead if spot.holds_question and not document.at(spot).written)
        self._actions.add_questions(next(empty, order[-1]), questions)

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, action in (self._actions.for_spot(self.spot) | {"Paste": self._paste}).items():
            menu.addAction(text, action)
        menu.popup(self.grid.viewport().mapToGlobal(at))
