"""The Branding page: its fields, beside the show as the audience will see it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles.launcher.branding.fields import BrandingFields
from consoles.launcher.draft import ShowDraft, format_titles, typed
from consoles.launcher.faults import Fault
from consoles.launcher.preview import ProgrammePreview
from consoles.launcher.preview.switch import Switch
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, panel
from consoles.layouts import column, row, scrolling
from showctl.offline import GamePreview, unfinished_game

SCENES = {"board": "Board", "titles": "Titles", "question": "Question", "scores": "Standings"}
PREVIEW_SHARE, PANEL_MARGINS = 0.5, 36


class BrandingPage(QWidget):
    saved = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        super().__init__()
        self._draft, self._fields = draft, BrandingFields(draft, tasks)
        self.programme, self._scene = ProgrammePreview(), Switch(SCENES, self._show)
        names = (format_titles().get(typed(draft.game(at), "format", str), "") for at in range(len(draft.games)))
        self._game = Menu({at: f"Game {at + 1}: {name}" for at, name in enumerate(names)}, 0, lambda _: self._read())
        self._game.setAccessibleName("Game to preview")
        self._side = panel("Preview", self.programme, row(self._scene, None), self._game)
        self._game.setVisible(len(draft.games) > 1)
        fields = scrolling(column(self._fields))
        self.setLayout(row(fields, column(self._side, None), grow=fields, gap=10))
        self._fields.saved.connect(self.saved)
        self._fields.saved.connect(self._read)

    def build(self) -> None:
        self._fields.build()
        self._read()

    def mark(self, faults: Sequence[Fault]) -> None:
        self._fields.mark(faults)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = round(self.width() * PREVIEW_SHARE)
        self._side.setMaximumWidth(width)
        self._side.setMinimumWidth(min(width, self.width() - self._fields.minimumSizeHint().width() - 24))
        self.programme.setFixedHeight((self._side.minimumWidth() - PANEL_MARGINS) * 9 // 16)

    def _read(self) -> None:
        self._preview = GamePreview(unfinished_game(self._draft.path, self._game.value))
        self._fields.judge_logo(self._preview.theme)
        self._show()

    def _show(self) -> None:
        self.programme.show_view(self._preview.scene(self._scene.value), self._preview.theme)
