"""The Running order page: the evening from doors to goodnight, beside the chosen line's preview and fields."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec import structs
from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from consoles import style
from consoles.launcher.draft import ShowDraft
from consoles.launcher.editor import Editor
from consoles.launcher.faults import Fault
from consoles.launcher.media.file_list import choose_files
from consoles.launcher.media.intake import Intake, Source
from consoles.launcher.order import wording
from consoles.launcher.order.edited_order import EditedOrder
from consoles.launcher.order.form import LineForm
from consoles.launcher.order.line_list import LineList, Row
from consoles.launcher.preview import ProgrammePreview
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, paragraph, push_button
from consoles.layouts import Item, column, holder, row, scrolling
from showctl.errors import Unusable
from showctl.offline import Line, OrderPreview, unfinished_game

LIST_WIDTH, MARGIN, PREVIEW_WIDTH_SHARE, PREVIEW_HEIGHT_SHARE = 320, 14, 0.66, 0.46
CALLED_UP = Row("heading", "Only when called up", "Drag a slide here to keep it out of GO’s way")
Keys = QKeySequence.StandardKey


class OrderPage(Editor):
    """Holds the editor, or says why the file cannot be edited."""

    _editor: "OrderEditor | None" = None

    def panels(self) -> Iterator[Item]:
        self._editor = None
        self._editor = OrderEditor(self.draft, self.tasks)
        self._editor.saved.connect(self.saved)
        self.setFocusProxy(self._editor.list)
        yield self._editor

    def fill(self, *items: Item, gap: int = 12) -> None:
        """The editor takes all the height."""
        super().fill(*(items[:1] if self._editor else items), gap=gap)

    def mark(self, faults: Sequence[Fault]) -> None:
        self._faults = faults
        if self._editor:
            self._editor.mark(faults)

    def refresh(self) -> None:
        with suppress(Unusable):
            if self._editor:
                self._editor.read_again()
                return
        self.build()

    def show_problem(self) -> None:
        if self._editor:
            self._editor.go_to_problem()


class NewSlides(Intake):
    """Copies files into the show, each for a slide of its own."""

    copied = Signal(list, int)
    count = 0
    """How many lines are to be above them."""

    def add(self, sources: Sequence[Source]) -> None:
        count = self.count
        self.copy_in(sources, lambda added: self.copied.emit([media.hint for media in added], count))


class OrderEditor(QWidget):
    saved = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        self.order = order = EditedOrder(draft)
        super().__init__()
        self._draft, self._tasks = draft, tasks
        self._faults: Sequence[Fault] = ()
        self._preview, self._picture = OrderPreview(unfinished_game(draft.path, 0).theme), 0
        self.list, self.programme, self.form = LineList(), ProgrammePreview(), LineForm(order, tasks, self._attempt)
        self._new_slides = NewSlides(draft.folder, tasks, ("picture", "video"))
        self._ending = Menu(wording.ENDINGS, None, lambda ending: self._act(partial(order.set_ending, ending)))
        self._heading, self._about, self._problems = paragraph(), paragraph("", "dim"), paragraph()
        self._buttons: dict[str, QPushButton] = {}
        self._panel = style.frame()
        self.setLayout(row(self._list_side(), self._line_side(), grow=self._panel, gap=10))
        self.list.currentRowChanged.connect(self._row_chosen)
        self.list.moved.connect(lambda count: self._act(partial(order.move, count)))
        self.list.given.connect(self._files_dropped)
        self._new_slides.copied.connect(lambda files, count: self._act(partial(order.add_media_slides, files, count)))
        self.form.files["media"].picked.connect(self._show_picture)
        for box in self.form.boxes.values():
            box.escaped.connect(self.list.setFocus)
        self._add_shortcuts()
        self._present()

    def mark(self, faults: Sequence[Fault]) -> None:
        self._faults = faults
        self._present_faults()

    def read_again(self) -> None:
        self.order.read()
        self._preview = OrderPreview(unfinished_game(self._draft.path, 0).theme)
        self._present()

    def go_to_problem(self) -> None:
        """Goes to the next line that has an error or, with none, a warning."""
        lines, worst = self.order.listing.lines, min((fault.level for fault in self._faults), default="")
        found = [index for index, line in enumerate(lines) if worst and self._level(line) == worst]
        if found:
            self._select(next((index for index in found if index > self.order.index), found[0]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = (self.width() - LIST_WIDTH - 2 * MARGIN) * PREVIEW_WIDTH_SHARE
        height = round(min(room * 9 / 16, self.height() * PREVIEW_HEIGHT_SHARE))
        self.programme.setFixedHeight(height)
        self.programme.setMaximumWidth(height * 16 // 9)

    def _button(self, text: str, change: Callable[[], object], tone: str = "", tip: str = "") -> QPushButton:
        button = self._buttons[text] = push_button(text, partial(self._act, change), tone=tone)
        button.setToolTip(tip)
        return button

    def _list_side(self) -> QWidget:
        order = self.order
        adding = push_button("+  Add", lambda: menu.popup(adding.mapToGlobal(adding.rect().bottomLeft())))
        adding.setAccessibleName("Add to the order")
        menu = self._adding_menu(adding)
        undoing = self._button("Undo", order.undo, "quiet"), self._button("Redo", order.redo, "quiet")
        moving = (
            self._button("Move up", partial(self._step, -1), tip="Alt+Up"),
            self._button("Move down", partial(self._step, 1), tip="Alt+Down"),
            self._button("Remove", order.remove, tip="Delete"),
        )
        self._ending.setAccessibleName("Ending")
        self._ending_field = holder(row(style.label("Ending", "dim"), self._ending, grow=self._ending))
        self._new_slides.setLayout(column(self._new_slides.message))
        self._new_slides.setStyleSheet("")
        top, foot = row(adding, None, *undoing, gap=0), column(row(*moving, gap=6), self._ending_field)
        side = holder(column(top, self.list, self._new_slides, foot, grow=self.list, gap=6))
        side.setFixedWidth(LIST_WIDTH)
        return side

    def _adding_menu(self, button: QPushButton) -> QMenu:
        menu = QMenu(button)
        menu.addAction("Text slide", partial(self._add_slide, "text", title="New slide"))
        menu.addAction("Picture or video slide…", self._choose_files)
        menu.addAction("Break", partial(self._act, self.order.add_break))
        menu.addSeparator()
        for stem, title in wording.READY_MADE.items():
            menu.addAction(title, partial(self._add_slide, stem))
        return menu

    def _line_side(self) -> QWidget:
        order = self.order
        self._heading.setFont(style.font(18, 700))
        for label in (self._about, self._problems):
            label.setFont(style.font(14, 400))
        actions = (
            self._button("Show it again later", order.repeat),
            self._button("Only when called up", order.take_out),
            self._button("Put it in the order", order.put_in_order),
        )
        beside = holder(column(self._heading, self._about, self._problems, None, *actions, gap=6))
        top, fields = row(self.programme, beside, gap=16), scrolling(column(self.form))
        top.setStretch(0, 3)
        top.setStretch(1, 1)
        self._panel.setLayout(column(top, fields, grow=fields, gap=12, margin=MARGIN))
        return self._panel

    def _add_shortcuts(self) -> None:
        order = self.order
        changes: list[tuple[QKeySequence.StandardKey | str, QWidget, Callable[[], object]]] = [
            (Keys.Undo, self, order.undo),
            (Keys.Redo, self, order.redo),
            ("Alt+Up", self.list, partial(self._step, -1)),
            ("Alt+Down", self.list, partial(self._step, 1)),
            (Keys.Delete, self.list, order.remove),
        ]
        for keys, owner, change in changes:
            shortcut = QShortcut(keys if isinstance(keys, Keys) else QKeySequence(keys), owner)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(self._act, change))

    def _act(self, change: Callable[[], object]) -> None:
        """Makes a change that does not come from a field."""
        self.form.finish_typing()
        self._attempt(change)
        # The button that was pressed may now be off, which passes the keyboard on to another.
        if not self.form.isAncestorOf(self.focusWidget()):
            self.list.setFocus()

    def _attempt(self, change: Callable[[], object]) -> None:
        keys = self.order.keys
        self._tasks.attempt(change)
        self._present()
        if self.order.keys is not keys:
            self.saved.emit()

    def _step(self, step: int) -> None:
        if (count := self.order.nearest_move(step)) is not None:
            self.order.move(count)

    def _add_slide(self, stem: str, **own: object) -> None:
        self._act(partial(self.order.add_slide, stem, **own))
        box = self.form.boxes["text" if stem == "prizes" else "title"]
        box.setFocus()
        box.selectAll()

    def _choose_files(self) -> None:
        if paths := choose_files(self._new_slides):
            self._new_slides.count = self.order.index + 1
            self._new_slides.add(paths)

    def _files_dropped(self, data: QMimeData, count: int) -> None:
        self._new_slides.count = count
        self._new_slides.take(data)

    def _row_chosen(self, row: int) -> None:
        if row >= 0:
            self._select(row - (row > len(self.order.listing.in_order)))

    def _select(self, index: int) -> None:
        self.form.finish_typing()
        self.order.select(index)
        self._picture = 0
        self._present()

    def _show_picture(self, index: int) -> None:
        self._picture = index
        self._present()

    def _present(self) -> None:
        order, listing, line = self.order, self.order.listing, self.order.line
        view = self._preview.view(listing.plan, line)
        if view.slide and self._picture:
            view = structs.replace(view, time=view.slide.since + (self._picture + 0.5) * view.slide.seconds)
        self.programme.show_view(view, self._preview.theme)
        self.form.present(view.slide)
        self._heading.setText(line.label)
        self._about.setText(wording.explanation(listing, line))
        self._ending.offer(wording.ENDINGS, order.keys.ending or listing.plan.ending)
        self._ending_field.setVisible(len(listing.plan.games) > 1)
        for text, is_enabled in {
            "Undo": self._draft.order_undo,
            "Redo": self._draft.order_redo,
            "Move up": order.nearest_move(-1) is not None,
            "Move down": order.nearest_move(1) is not None,
            "Remove": order.can_remove,
        }.items():
            self._buttons[text].setEnabled(bool(is_enabled))
        self._buttons["Show it again later"].setVisible(line.position is not None)
        is_shown_once = line.position is not None and listing.keys.placed.count(line.item.name) == 1
        self._buttons["Only when called up"].setVisible(is_shown_once)
        self._buttons["Put it in the order"].setVisible(line.place is None)
        self._present_faults()

    def _present_faults(self) -> None:
        listing, index = self.order.listing, self.order.index
        rows = [self._row(line) for line in listing.lines]
        rows.insert(len(listing.in_order), CALLED_UP)
        self.list.present(rows, index + (index >= len(listing.in_order)))
        general = [fault for fault in self._faults if not fault.key.startswith("slides.")]
        rest = self.form.mark(self._faults_of(self.order.line)) + general
        self._problems.setText("\n".join(fault.sentence for fault in rest))
        style.restyle(self._problems, "kind", min((fault.level for fault in rest), default="warning"))

    def _row(self, line: Line) -> Row:
        kind = "automatic" if line.is_automatic else line.item.kind
        number = "" if line.place is None else str(line.place + 1)
        return Row(kind, line.label, wording.summary(self.order.listing, line), number, self._level(line))

    def _faults_of(self, line: Line) -> list[Fault]:
        return [fault for fault in self._faults if fault.key.rpartition(".")[0] == f"slides.{line.item.name}"]

    def _level(self, line: Line) -> str:
        return min((fault.level for fault in self._faults_of(line)), default="")
