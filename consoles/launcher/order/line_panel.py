"""The right of the page: the chosen line's preview, what is wrong with it, and its fields."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from consoles import style
from consoles.launcher.faults import Fault
from consoles.launcher.order import wording
from consoles.launcher.order.edited_order import Attempt, EditedOrder
from consoles.launcher.order.form import LineForm
from consoles.launcher.preview import ProgrammePreview
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import paragraph, push_button
from consoles.layouts import column, holder, row, scrolling
from showctl.offline import OrderPreview

MARGIN, GAP, MIN_BESIDE_WIDTH, PREVIEW_HEIGHT_SHARE = 14, 16, 200, 0.46
MAX_HEADING_CHARACTERS = 44


class LinePanel(QFrame):
    def __init__(self, order: EditedOrder, tasks: Tasks, act: Attempt, edit: Attempt, preview: OrderPreview) -> None:
        """`edit` is for a change that comes from a field, and `act` for any other."""
        super().__init__()
        self._order, self.preview = order, preview
        self._picked = ("", 0)
        """A slide's name, and which of its pictures to show."""
        self.programme, self.form = ProgrammePreview(), LineForm(order, tasks, edit)
        self._heading, self._about, self._problems = paragraph(), paragraph("", "dim"), paragraph()
        self._heading.setFont(style.font(18, 700))
        for label in (self._about, self._problems):
            label.setFont(style.font(14, 400))
        self._repeat = push_button("Show it again later", partial(act, order.repeat))
        self._take_out = push_button("Only when called up", partial(act, order.take_out))
        self._put_in = push_button("Put it in the order", partial(act, order.put_in_order))
        words = scrolling(column(self._heading, self._problems, self._about, None, gap=6))
        beside = column(words, self._repeat, self._take_out, self._put_in, grow=words, gap=6)
        self._top = holder(row(self.programme, beside, grow=beside, gap=GAP))
        fields = scrolling(column(self.form))
        self.setProperty("kind", "panel")
        self.setLayout(column(self._top, fields, grow=fields, gap=12, margin=MARGIN))
        # The preview follows this panel's size, so it must not hold the window at that size.
        self.setMinimumSize(2 * MIN_BESIDE_WIDTH, 2 * MIN_BESIDE_WIDTH)
        self.form.files["media"].picked.connect(self._show_picture)

    def present(self) -> None:
        listing, line = self._order.listing, self._order.line
        view, (name, picture) = self.preview.view(listing.plan, line), self._picked
        if view.slide and view.slide.name == name and picture:
            view = structs.replace(view, time=view.slide.since + (picture + 0.5) * view.slide.seconds)
        if view.slide and view.slide.video and any(self.form.boxes[key].hasFocus() for key in ("title", "text")):
            # The words that are being typed are shown only once the video has ended.
            view = structs.replace(view, slide=structs.replace(view.slide, media=()))
        self.programme.show_view(view, self.preview.theme)
        self.form.present(view.slide)
        is_long = len(line.label) > MAX_HEADING_CHARACTERS
        self._heading.setText(f"{line.label[:MAX_HEADING_CHARACTERS]}…" if is_long else line.label)
        self._about.setText(wording.explanation(listing, line))
        self._repeat.setVisible(line.position is not None)
        self._take_out.setVisible(line.position is not None and listing.keys.placed.count(line.item.name) == 1)
        self._put_in.setVisible(line.place is None)

    def mark(self, faults: Sequence[Fault]) -> None:
        rest = self.form.mark([fault for fault in faults if fault.is_of_slide(self._order.line.item.name)])
        rest += (fault for fault in faults if not fault.key)
        self._problems.setText("\n".join(fault.sentence for fault in rest))
        self._problems.setVisible(bool(rest))
        style.restyle(self._problems, "kind", min((fault.level for fault in rest), default="warning"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - 2 * MARGIN - GAP - MIN_BESIDE_WIDTH
        height = round(min(room * 9 / 16, self.height() * PREVIEW_HEIGHT_SHARE))
        self.programme.setFixedSize(height * 16 // 9, height)
        self._top.setFixedHeight(height)

    def _show_picture(self, index: int) -> None:
        self._picked = self._order.line.item.name, index
        self.present()
