"""One line of the crowd's lists: a group of answers, or a guest."""

from consoles import style
from consoles.layouts import WidgetPool, row
from consoles.painting import ALWAYS_LEFT, CENTRE, RIGHT, Canvas, Painted, cut_bottom, cut_left, cut_right, inset
from consoles.shell.buttons import FILLS, ActionButton
from consoles.shell.operator import Operator
from consoles.shell.window import WIDE_WINDOW_PIXELS
from showctl.protocol.actions import Action
from showctl.protocol.crowd_lists import ListRow

ROW_HEIGHT, GAP = 46, 4
MIN_BUTTON_WIDTH, MAX_BUTTON_WIDTH = 62, 76


class RowButton(ActionButton):
    """Of Right and Wrong, only the verdict that stands has a colour."""

    def __init__(self, operator: Operator) -> None:
        super().__init__(operator, height=ROW_HEIGHT - 2 * GAP, size=14)

    def offer(self, action: Action, label: str = "") -> None:
        super().offer(action, label)
        self.look = ""

    def paint(self, canvas: Canvas) -> None:
        if self.action and self.action.disabled:
            canvas.box(self.rect(), FILLS[self.action.tone], radius=6)
            canvas.text(self.rect(), self.text(), self.size_px, align=CENTRE, weight=700)
        else:
            super().paint(canvas)


class CrowdRow(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.row = ListRow(-1, "", "", "", ())
        layout = row(None, gap=GAP, margin=GAP)
        self.buttons = WidgetPool(lambda: RowButton(operator), layout)
        self.setLayout(layout)
        self.setFixedHeight(ROW_HEIGHT)

    def show_row(self, shown: ListRow) -> None:
        self.row = shown
        for button, action in zip(self.buttons.take(len(shown.actions)), shown.actions, strict=True):
            button.offer(action)
            button.setFixedWidth(self._button_width)
        self.update()

    @property
    def _button_width(self) -> int:
        return MAX_BUTTON_WIDTH if self.window().width() >= WIDE_WINDOW_PIXELS else MIN_BUTTON_WIDTH

    def paint(self, canvas: Canvas) -> None:
        shown, area = self.row, inset(self.rect(), 8, 2)
        canvas.box(self.rect(), style.LIT if shown.doubtful else style.BACKGROUND, radius=6)
        cut_right(area, len(shown.actions) * (self._button_width + GAP))
        if shown.right is not None:
            mark = inset(cut_left(area, 22), 2, 0)
            canvas.mark(mark, "tick" if shown.right else "cross", style.GOOD if shown.right else style.ERROR)
        canvas.text(cut_left(area, 56).adjusted(0, 0, -10, 0), shown.figure, 18, style.SKY, RIGHT, 700)
        canvas.text(cut_bottom(area, 17), shown.detail, 13, style.ACCENT if shown.doubtful else style.DIM)
        canvas.user_text(area, shown.text, 18, align=ALWAYS_LEFT, weight=600)
