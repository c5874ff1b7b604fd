"""The library beside the editor: a search box, and the questions that it finds."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QLineEdit, QListView, QMenu
from shiboken6 import isValid

from consoles import style
from consoles.launcher.draft import ShowDraft
from consoles.launcher.library.hits import HitDelegate, HitModel, row_of
from consoles.launcher.library.library import library_of
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import SHEETS, Menu, checkbox, choose_file, paragraph, push_button
from consoles.layouts import column, row
from showctl.offline import Hit, Question, counted, likeness

PAGE_OF_HITS = 100
MAX_HITS = 2000
EVERYWHERE = "All shows and banks"
EMPTY = "The questions of your other shows will be here. To search a question bank too, choose Sources, Add a bank."
RETURN_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class LibraryPanel(QFrame):
    chosen = Signal(list)
    """Questions to add to the show, without a drag."""

    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        super().__init__()
        self._library = library_of(tasks, draft)
        self._hits: list[Hit] = []
        self._used: set[str] = set()
        self._limit = PAGE_OF_HITS
        self.searching = self._outdated = False
        self._text = QLineEdit(placeholderText="Search the library", clearButtonEnabled=True)
        self._text.setAccessibleName("Search the library")
        self._text.setAcceptDrops(False)
        self._text.textChanged.connect(self._search_anew)
        self._source = Menu({"": EVERYWHERE}, "", self._search_anew)
        self._source.setAccessibleName("Search in")
        self._unaired = checkbox("Not aired", False, self._search_anew)
        self._model, self._list = HitModel(), QListView()
        self._set_up_list()
        self._count, self._note = paragraph("", "caption"), paragraph("", "dim")
        self._add = push_button("Add to the show", self._choose)
        sources = push_button("Sources…", lambda: self._sources_menu().popup(sources.mapToGlobal(QPoint(0, 30))))
        filters = row(self._source, self._unaired, grow=self._source, gap=10)
        parts = self._text, filters, self._count, self._note, self._list, row(sources, None, self._add)
        self.setLayout(column(*parts, grow=self._list, margin=10))
        self.setProperty("kind", "panel")
        self.setMinimumWidth(300)
        for widget in (self._text, self._list):
            widget.installEventFilter(self)
        self._library.changed.connect(self._library_changed)
        self._library.progressed.connect(self._present)
        self._library_changed()

    def set_used(self, questions: Iterable[Question]) -> None:
        """Marks these as being in the show already."""
        if (used := set(map(likeness, questions))) != self._used:
            self._used = used
            self._list_hits()

    def focus_search(self) -> None:
        self._text.setFocus()
        self._text.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Down goes from the search box to the list, where Enter adds what is selected."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._hits:
            if watched is self._list and event.key() in RETURN_KEYS:
                self._choose()
                return True
            if watched is self._text and event.key() in (Qt.Key.Key_Down, *RETURN_KEYS):
                self._list.setFocus()
                self._list.setCurrentIndex(self._model.index(0))
                return True
        return False

    def _set_up_list(self) -> None:
        view = self._list
        view.setAccessibleName("Questions in the library")
        view.setModel(self._model)
        view.setItemDelegate(HitDelegate(view))
        view.setUniformItemSizes(True)
        view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        view.setDragDropMode(QListView.DragDropMode.DragOnly)
        view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setStyleSheet("QListView { background: transparent; border: none; outline: none; }")
        view.doubleClicked.connect(self._choose)
        view.selectionModel().selectionChanged.connect(self._present)
        view.verticalScrollBar().valueChanged.connect(self._scrolled)

    def _library_changed(self) -> None:
        titles = {file.owner: file.title for file in self._library.searchable}
        owners = {"": EVERYWHERE} | dict(sorted(titles.items(), key=lambda each: each[1].casefold()))
        self._source.offer(owners, self._source.value if self._source.value in owners else "")
        self._search()

    def _search_anew(self, *_: object) -> None:
        self._limit = PAGE_OF_HITS
        self._list.scrollToTop()
        self._search()

    def _scrolled(self, position: int) -> None:
        if 0 < position == self._list.verticalScrollBar().maximum() and len(self._hits) == self._limit < MAX_HITS:
            self._limit += PAGE_OF_HITS
            self._search()

    def _search(self) -> None:
        """One search runs at a time, so that fast typing queues no work."""
        self._outdated = self.searching
        if not self.searching:
            self.searching = True
            filters = self._source.value, self._unaired.isChecked()
            self._library.search(self._text.text(), *filters, self._limit, self._found)

    def _found(self, hits: list[Hit]) -> None:
        if isValid(self):
            self._hits, self.searching = hits, False
            if self._outdated:
                self._search()
            self._list_hits()

    def _list_hits(self) -> None:
        if aired := self._library.aired:
            self._model.set_rows([row_of(hit, aired, hit.likeness in self._used) for hit in self._hits])
        self._present()

    def _present(self) -> None:
        library, selected = self._library, len(self._list.selectedIndexes())
        files = [file for file in library.searchable if self._source.value in ("", file.owner)]
        total, found = sum(file.count for file in files), len(self._hits)
        narrowed = self._text.text().strip() or self._unaired.isChecked()
        count = f"{found:,}{' or more' if found >= self._limit else ''} found, of " if narrowed else ""
        self._count.setText(f"{count}{counted(total, 'question')}" if total else "")
        self._count.setVisible(bool(total))
        troubled = [file for file in files if file.trouble]
        note, kind = "", "dim"
        if library.job:
            note = f"Reading {library.job.doing or 'your shows'}…"
        elif len(troubled) == 1:
            note, kind = f"{troubled[0].title}: {troubled[0].trouble}", "warning"
        elif troubled:
            note, kind = f"{len(troubled)} sources were not read in full, such as {troubled[0].title}.", "warning"
        elif not total and library.aired:
            note = EMPTY
        elif total and not found and not self.searching:
            note = "No question matches. Try fewer or shorter words."
        self._note.setText(note)
        self._note.setVisible(bool(note))
        style.restyle(self._note, "kind", kind)
        self._add.setEnabled(bool(selected))
        self._add.setText(f"Add {selected} to the show" if selected > 1 else "Add to the show")

    def _choose(self) -> None:
        if questions := self._model.questions(self._list.selectedIndexes()):
            self.chosen.emit(questions)

    def _sources_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Add a bank…", self._add_bank)
        menu.addAction("Add a folder of shows…", self._add_folder)
        if titles := {file.owner: file.title for file in self._library.searchable}:
            removing = menu.addMenu("Remove from the library")
            for owner, title in titles.items():
                removing.addAction(title.replace("&", "&&"), partial(self._library.remove, owner))
        return menu

    def _add_bank(self) -> None:
        if path := choose_file(self, "Add a bank of questions", user_documents_path(), SHEETS):
            self._library.add_bank(path)

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Add a folder of shows", str(user_documents_path())):
            self._library.add_folder(Path(name))
