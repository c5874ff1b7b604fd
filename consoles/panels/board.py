"""The board, whose open cells are buttons."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent

from consoles import style
from consoles.layouts import WidgetPool
from consoles.painting import CENTRE, LEFT, Canvas, Painted, cut_bottom, cut_left, cut_top, grid, inset, text_width
from consoles.shell.buttons import MIN_TOUCH_PIXELS, Button
from consoles.shell.operator import Operator
from consoles.shell.places import picks_a_cell
from showctl.protocol.actions import Action
from showctl.protocol.panels import Board, Cell
from showctl.protocol.views import View

GAP = 4
OPEN, RESTING = "#1d3f9e", "#1b2a55"


class CellButton(Button):
    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.cell, self.pointed = Cell("", ""), False
        self._pick: Action | None = None
        self.setMinimumSize(0, 0)
        self.clicked.connect(self._fire)

    def show_cell(self, cell: Cell, pick: Action | None) -> None:
        if pick and self._pick is None:
            self.delay_taps()
        self.cell, self._pick = cell, pick
        self.setText(f"{cell.name} {cell.label}")
        self.setEnabled(pick is not None and cell.state == "open" and self.operator.source.live)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        cell, area = self.cell, inset(self.rect(), 6 if self.width() > 64 else 1, 3)
        if cell.state == "empty":
            return
        if cell.state == "open":
            fill = style.BLUE if self.isDown() or self.pointed else OPEN if self.isEnabled() else RESTING
            canvas.box(self.rect(), fill, style.ACCENT if self.pointed else "", 3, 6)
            size = min(36, self.height() * 2 // 5)
            # Marks push the label up to the name, which then needs a row of its own unless both fit side by side.
            own_row = cell.marks and (
                (area.width() - text_width(cell.label, size, 700)) // 2 < text_width(cell.name, 12, 600) + GAP
            )
            if not self.operator.touch and self.height() > (60 if own_row else 40) and self.width() > 64:
                canvas.text(cut_top(area if own_row else QRect(area), 15), cell.name, 12, style.SKY, LEFT, 600)
            if cell.marks:
                self._paint_marks(canvas, cut_bottom(area, min(28, self.height() * 2 // 5)))
            canvas.user_text(area, cell.label, size, style.ACCENT if self.isEnabled() else style.DIM, CENTRE, 700)
            return
        canvas.box(self.rect(), style.PANEL, radius=6)
        if cell.state in ("won", "lost"):
            won = cell.state == "won"
            canvas.mark(cut_left(area, 24), "tick" if won else "cross", style.GOOD if won else style.ERROR)
        if cell.state != "played":
            canvas.text(area, cell.label, 18, style.DIM, CENTRE)

    def _paint_marks(self, canvas: Canvas, area: QRect) -> None:
        words = " · ".join(self.cell.marks)
        width = min(area.width() + 6, text_width(words, 13, 700) + 10)
        height = 18 if text_width(words, 11, 700) <= width else area.height()
        chip = QRect(area.center().x() - width // 2, area.bottom() - height, width, height)
        canvas.box(chip, style.TEXT, radius=4)
        canvas.text(chip, words, 13, style.BACKGROUND, CENTRE, 700)

    def _fire(self) -> None:
        assert self._pick
        self.operator.send(self._pick, self.cell.name.split())


class BoardPanel(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.cells = WidgetPool(lambda: CellButton(operator), self)
        self._board = Board(())
        self._titles: list[QRect] = []
        self._touch = operator.touch
        operator.viewed.connect(self._show)

    @property
    def touch_height(self) -> int:
        """The height at which every cell is large enough for a finger."""
        groups = self._board.groups
        rows = len(groups) if self._board.across else 1 + max((len(group.cells) for group in groups), default=0)
        return rows * (MIN_TOUCH_PIXELS + GAP)

    def point(self, name: str) -> None:
        for button in self.cells.shown:
            button.pointed = button.cell.name == name
        self.update()

    def paint(self, canvas: Canvas) -> None:
        for group, area in zip(self._board.groups, self._titles, strict=True):
            canvas.box(area, style.RAISED, radius=6)
            canvas.user_text(inset(area, 5, 2), group.title, 20 if self._touch else 17, align=CENTRE, weight=600)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show(self, view: View) -> None:
        self._board = view.stage.board or Board(())
        cells = [cell for group in self._board.groups for cell in group.cells]
        pick = next((action for action in view.actions if picks_a_cell(action) and not action.disabled), None)
        for button, cell in zip(self.cells.take(len(cells)), cells, strict=True):
            button.show_cell(cell, pick)
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        groups, across, buttons = self._board.groups, self._board.across, iter(self.cells.shown)
        self._titles = []
        if not groups:
            return
        lanes = grid(self.rect(), *((1, len(groups)) if across else (len(groups), 1)), GAP)
        for group, lane in zip(groups, lanes, strict=True):
            count = max(1, len(group.cells))
            if across:
                self._titles.append(cut_left(lane, min(170, lane.width() // 4)))
                cut_left(lane, GAP)
            else:
                # The cells are what is touched, so the title makes do with what they can spare.
                spare = lane.height() - count * (MIN_TOUCH_PIXELS + GAP)
                self._titles.append(cut_top(lane, max(48, min(96, spare, lane.height() // count))))
                cut_top(lane, GAP)
            for place in grid(lane, *((count, 1) if across else (1, count)), GAP)[: len(group.cells)]:
                next(buttons).setGeometry(place)
