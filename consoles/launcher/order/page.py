"""The Running order page: the evening from doors to goodnight, beside the chosen line's preview and fields."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from consoles.launcher.draft import ShowDraft
from consoles.launcher.editor import Editor
from consoles.launcher.faults import Fault
from consoles.launcher.order.edited_order import EditedOrder
from consoles.launcher.order.line_panel import LinePanel
from consoles.launcher.order.list_panel import ListPanel
from consoles.launcher.tasks import Tasks
from consoles.layouts import Item, row
from showctl.errors import Unusable
from showctl.offline import OrderPreview, unfinished_game


class OrderPage(Editor):
    """Holds the editor, or says why the file cannot be edited."""

    _editor: "OrderEditor | None" = None

    def panels(self) -> Iterator[Item]:
        self._editor = None
        self._editor = OrderEditor(self.draft, self.tasks)
        self._editor.saved.connect(self.saved)
        self.setFocusProxy(self._editor)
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


class OrderEditor(QWidget):
    saved = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        self._order = order = EditedOrder(draft)
        super().__init__()
        self._draft, self._tasks = draft, tasks
        self._faults: Sequence[Fault] = ()
        self._left = ListPanel(order, tasks, self._act)
        self._right = LinePanel(order, tasks, self._act, self._edit, self._new_preview())
        self.setLayout(row(self._left, self._right, grow=self._right, gap=10))
        self.setFocusProxy(self._left.list)
        self._left.chosen.connect(self._select)
        self._left.slide_added.connect(self._right.form.begin)
        for box in self._right.form.boxes.values():
            box.escaped.connect(self.setFocus)
        for keys, step in ((QKeySequence.StandardKey.Undo, order.undo), (QKeySequence.StandardKey.Redo, order.redo)):
            QShortcut(keys, self).activated.connect(partial(self._act, step))
        self._present()

    def mark(self, faults: Sequence[Fault]) -> None:
        self._faults = faults
        self._left.present(faults)
        self._right.mark(faults)

    def read_again(self) -> None:
        self._order.read()
        self._right.preview = self._new_preview()
        self._present()

    def go_to_problem(self) -> None:
        """Goes to the next line that has an error or, with none, a warning."""
        worst = min((fault.level for fault in self._faults), default="")
        found = [
            index
            for index, line in enumerate(self._order.listing.lines)
            if any(fault.level == worst and fault.is_of_slide(line.item.name) for fault in self._faults)
        ]
        if found:
            self._select(next((index for index in found if index > self._order.index), found[0]))

    def _new_preview(self) -> OrderPreview:
        return OrderPreview(unfinished_game(self._draft.path, 0).theme)

    def _act(self, change: Callable[[], object]) -> bool:
        """Makes a change that does not come from a field."""
        self._right.form.finish_typing()
        # The button that was pressed may be turned off, and would pass the keyboard on to another.
        if not self._right.form.isAncestorOf(self.focusWidget()):
            self.setFocus()
        return self._edit(change)

    def _edit(self, change: Callable[[], object]) -> bool:
        keys = self._order.keys
        is_done = self._tasks.attempt(change)
        self._present()
        if self._order.keys is not keys:
            self.saved.emit()
        return is_done

    def _select(self, index: int) -> None:
        self._right.form.finish_typing()
        self._order.select(index)
        self._present()

    def _present(self) -> None:
        self._right.present()
        self.mark(self._faults)
