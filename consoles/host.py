"""The host's console, for a tablet at arm's length: large, shallow, and with nothing behind a menu."""

from math import ceil

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from consoles.layouts import column, holder, row
from consoles.panels.player_summaries import player_summaries
from consoles.panels.players import MAX_PLAYERS_BESIDE_STAGE, Players
from consoles.panels.stage import StagePanel
from consoles.shell.cover import PrivacyCover
from consoles.shell.window import Console
from graphics.source import ShowSource
from showctl.protocol.views import View

FORM_HEIGHT, KEYPAD_FORM_HEIGHT = 400, 470
MIN_UPRIGHT_HEIGHT = 1000
"""A shorter window has no room for the question above the players."""
MIN_HEIGHT_FOR_KEYPAD_AND_PROMPT = 780


class HostConsole(Console):
    touch = True

    def __init__(self, source: ShowSource, cover: PrivacyCover | None = None) -> None:
        super().__init__(source, cover)
        self.stage, self.players = StagePanel(self.operator), Players(self.operator)
        self._side = holder(column(self.form, self.players))
        self._body = row(self.stage, self._side, grow=self.stage)
        top = row(self.header, self.history_row, grow=self.header)
        parts = (top, self.alerts, self.prompt_row, self._body, self.status_line, self.bar)
        self.setLayout(column(*parts, grow=self._body, gap=6, margin=8))
        self.setMinimumSize(720, 640)
        self.form.opened.connect(self.players.setHidden)
        self.form.opened.connect(self._arrange)
        self.form.pointed.connect(self.stage.board.point)
        self.operator.refresh()
        self.setFocus()

    def show_view(self, view: View) -> None:
        super().show_view(view)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    @property
    def _alerts_height(self) -> int:
        return self.alerts.height() if self.alerts.isVisible() else 0

    def _arrange(self) -> None:
        view = self.operator.view
        cramped = (
            self.form.keypad.isVisible() and self.height() - self._alerts_height < MIN_HEIGHT_FOR_KEYPAD_AND_PROMPT
        )
        # The form repeats both. The bar never makes way, since its buttons would come back under the form's.
        self.prompt.setHidden(cramped and not self.prompt.warning)
        self.status_line.setHidden(cramped)
        if self.glance:
            self.glance.setHidden(cramped)
        count = len(player_summaries(view)) if view else 0
        writing, upright = bool(view and view.stage.answers), self.height() > max(self.width(), MIN_UPRIGHT_HEIGHT)
        self.bar.use_two_rows(upright)
        self._body.setDirection(QBoxLayout.Direction.TopToBottom if upright else QBoxLayout.Direction.LeftToRight)
        self._side.setMinimumSize(0, 0)
        self._side.setMaximumSize(self.maximumSize())
        if upright:
            rows = ceil(count / (2 if writing and count > 3 else 3))
            rows = rows or (2 if view and view.crowd else 0)
            height = min(self.height() * 36 // 100, rows * (200 if writing else 150 if rows < 3 else 80))
            form = KEYPAD_FORM_HEIGHT if self.form.keypad.isVisible() else FORM_HEIGHT
            self._side.setFixedHeight(form if self.form.draft else height)
        else:
            share = (0.52 if writing else 0.38) if count > 5 else 0.34 if writing else 0.28
            self._side.setFixedWidth(
                max(340, round(self.width() * (0.75 if count > MAX_PLAYERS_BESIDE_STAGE else share)))
            )
