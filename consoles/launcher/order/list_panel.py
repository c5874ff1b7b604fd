"""The left of the page: the list, and the buttons that add, move and remove its lines."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from consoles import style
from consoles.launcher.faults import Fault
from consoles.launcher.media.file_list import choose_files
from consoles.launcher.media.intake import Intake, Source
from consoles.launcher.order import wording
from consoles.launcher.order.edited_order import Attempt, EditedOrder
from consoles.launcher.order.line_list import LineList, Row
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, push_button
from consoles.layouts import column, holder, row
from showctl.offline import Line

WIDTH = 320
CALLED_UP = Row("heading", "Only when called up", "Drag a slide here, and GO will pass it by")


class NewSlides(Intake):
    """Copies files into the show, each for a slide of its own."""

    copied = Signal(list, int)
    count = 0
    """How many lines are to be above them."""

    def add(self, sources: Sequence[Source]) -> None:
        count = self.count
        self.copy_in(sources, lambda added: self.copied.emit([media.hint for media in added], count))


class ListPanel(QWidget):
    chosen = Signal(int)
    """A line's index."""
    slide_added = Signal()

    def __init__(self, order: EditedOrder, tasks: Tasks, act: Attempt) -> None:
        super().__init__()
        self._order, self._act = order, act
        self.list, self._new_slides = LineList(), NewSlides(order.folder, tasks, ("picture", "video"))
        self._new_slides.setLayout(column(self._new_slides.message))
        self._new_slides.setStyleSheet("")
        self._undo, self._redo = (
            push_button(text, partial(act, step), tone="quiet")
            for text, step in (("Undo", order.undo), ("Redo", order.redo))
        )
        self._up = self._button("Move up", "Alt+Up", partial(order.step, -1))
        self._down = self._button("Move down", "Alt+Down", partial(order.step, 1))
        self._remove = self._button("Remove", "Delete", order.remove)
        self._ending = Menu(wording.ENDINGS, None, lambda ending: act(partial(order.set_ending, ending)))
        self._ending.setAccessibleName("Ending")
        self._ending_field = holder(row(style.label("Ending", "dim"), self._ending, grow=self._ending))
        top = row(self._adding_button(), None, self._undo, self._redo, gap=0)
        foot = column(row(self._up, self._down, self._remove, gap=6), self._ending_field)
        self.setLayout(column(top, self.list, self._new_slides, foot, grow=self.list, gap=6))
        self.setFixedWidth(WIDTH)
        self.list.currentRowChanged.connect(self._row_chosen)
        self.list.moved.connect(lambda count: act(partial(order.move, count)))
        self.list.given.connect(self._files_dropped)
        self._new_slides.copied.connect(lambda files, count: act(partial(order.add_media_slides, files, count)))

    def present(self, faults: Sequence[Fault]) -> None:
        order, listing = self._order, self._order.listing
        rows = [self._row(line, faults) for line in listing.lines]
        rows.insert(len(listing.in_order), CALLED_UP)
        self.list.present(rows, order.index + (order.line.place is None))
        self._ending.offer(wording.ENDINGS, order.keys.ending or listing.plan.ending)
        self._ending_field.setVisible(len(listing.plan.games) > 1)
        for action in self._crowd_slides:
            action.setVisible(listing.plan.crowd is not None)
        self._undo.setEnabled(order.can_undo)
        self._redo.setEnabled(order.can_redo)
        self._up.setEnabled(order.nearest_move(-1) is not None)
        self._down.setEnabled(order.nearest_move(1) is not None)
        self._remove.setEnabled(order.can_remove)

    def _row(self, line: Line, faults: Sequence[Fault]) -> Row:
        return Row(
            "automatic" if line.is_automatic else line.item.kind,
            line.label,
            wording.summary(self._order.listing, line),
            "" if line.place is None else str(line.place + 1),
            min((fault.level for fault in faults if fault.is_of_slide(line.item.name)), default=""),
        )

    def _button(self, text: str, keys: str, change: Callable[[], object]) -> QPushButton:
        """The keys do the same while the list has the keyboard."""
        button, shortcut = push_button(text, partial(self._act, change)), QShortcut(QKeySequence(keys), self.list)
        button.setToolTip(keys)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(button.click)
        return button

    def _adding_button(self) -> QPushButton:
        menu = QMenu(self)
        menu.addAction("Text slide", partial(self._add_slide, "text", title="New slide"))
        menu.addAction("Picture or video slide…", self._choose_files)
        menu.addAction("Break", partial(self._act, self._order.add_break))
        menu.addSeparator()
        for stem, title in wording.READY_MADE.items():
            menu.addAction(title, partial(self._add_slide, stem))
        self._crowd_slides = [menu.addSeparator()]
        for stem, title in wording.CROWD_SLIDES.items():
            self._crowd_slides.append(menu.addAction(title, partial(self._add_slide, stem)))
        button: QPushButton = push_button("+  Add", lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))
        button.setAccessibleName("Add to the order")
        return button

    def _add_slide(self, stem: str, **own: object) -> None:
        if self._act(partial(self._order.add_slide, stem, **own)):
            self.slide_added.emit()

    def _choose_files(self) -> None:
        if paths := choose_files(self._new_slides):
            self._new_slides.count = self._order.index + 1
            self._new_slides.add(paths)

    def _files_dropped(self, data: QMimeData, count: int) -> None:
        self._new_slides.count = count
        self._new_slides.take(data)

    def _row_chosen(self, row: int) -> None:
        if row >= 0:
            self.chosen.emit(row - (row > len(self._order.listing.in_order)))
