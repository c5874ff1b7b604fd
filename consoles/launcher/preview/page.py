"""A page whose fields stand beside the show as the audience will see it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles.launcher.editor import Editor
from consoles.launcher.faults import Fault
from consoles.launcher.preview.programme import ProgrammePreview
from consoles.launcher.widgets import panel
from consoles.layouts import Item, column, row, scrolling

PREVIEW_SHARE, PANEL_MARGINS = 0.5, 36


class PreviewedPage(QWidget):
    saved = Signal()

    def lay_out(self, fields: Editor, *controls: Item) -> None:
        """`controls` stand under the preview."""
        self._editor, self.programme = fields, ProgrammePreview()
        self._side = panel("Preview", self.programme, *controls)
        scrolled = scrolling(column(fields))
        self.setLayout(row(scrolled, column(self._side, None), grow=scrolled, gap=10))
        fields.saved.connect(self.saved)

    def mark(self, faults: Sequence[Fault]) -> None:
        self._editor.mark(faults)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = round(self.width() * PREVIEW_SHARE)
        room = self.width() - self._editor.minimumSizeHint().width() - 24
        least = self._side.minimumSizeHint().width()
        # Where both do not fit, the fields matter more.
        self._side.setVisible(room >= least)
        self._side.setFixedWidth(max(least, min(width, room)))
        self.programme.setFixedHeight(max(90, (self._side.minimumWidth() - PANEL_MARGINS) * 9 // 16))
