"""The producer's console: the rundown, the display, the health of everything, and one GO."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.layouts import GAP, column, holder, row
from consoles.panels.card import ResponseStrip
from consoles.panels.lists import HealthList
from consoles.panels.music import MusicPanel
from consoles.panels.players import Players
from consoles.panels.rundown import Rundown
from consoles.panels.slide import OnAirStrip
from consoles.shell.cover import PrivacyCover
from consoles.shell.keyboard_console import KeyboardConsole
from consoles.shell.operator import Operator
from graphics.preview import Preview
from graphics.source import ShowSource
from showctl.protocol.views import View

COLUMN_WIDTH, MIN_WIDTH_FOR_HEALTH = 216, 800
MIN_PLAYERS_HEIGHT, MANY_PLAYERS_HEIGHT = 110, 304


class ShowPage(QWidget):
    def __init__(self, operator: Operator, audience_source: ShowSource | None) -> None:
        super().__init__()
        self.rundown, self.health, self.players = Rundown(operator), HealthList(operator), Players(operator)
        self.preview: QWidget = Preview(audience_source) if audience_source else style.frame()
        self.response, self.on_air = ResponseStrip(operator), OnAirStrip(operator)
        self._operator = operator
        self.rundown.setFixedWidth(COLUMN_WIDTH)
        self.music = MusicPanel(operator, self)
        self._side = holder(column(self.music, self.health, grow=self.health))
        self._side.setFixedWidth(COLUMN_WIDTH)
        middle = column(self.preview, self.response, self.on_air, self.players, grow=self.players)
        self.setLayout(row(self.rundown, middle, self._side, grow=middle))
        operator.viewed.connect(self._arrange)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        # Beside the preview on a small laptop, health is left to the alarms and the Setup page.
        self._side.setVisible(self.width() >= MIN_WIDTH_FOR_HEALTH)
        width = self.width() - (1 if self._side.isHidden() else 2) * (COLUMN_WIDTH + GAP)
        players = MANY_PLAYERS_HEIGHT if len(self.players.tiles.shown) > 6 else MIN_PLAYERS_HEIGHT
        self.response.fit_width(width)
        self.on_air.setFixedHeight(self.response.height())
        view = self._operator.view
        has_question = bool(view and view.stage.card and not view.slide_in_front)
        self.response.setVisible(has_question)
        self.on_air.setVisible(not has_question)
        spare = self.height() - players - self.response.height() - 2 * GAP
        self.preview.setFixedHeight(max(40, min(width * 9 // 16, spare)))


class ProducerConsole(KeyboardConsole):
    def __init__(
        self, source: ShowSource, cover: PrivacyCover | None = None, audience_source: ShowSource | None = None
    ) -> None:
        super().__init__(source, cover)
        self.overview, self.checklist = ShowPage(self.operator, audience_source), self.make_checklist()
        self._playing = True
        self.history.setFixedHeight(110)
        self.add_pages(
            {"Show": self.overview, "Disputes": self.disputes, "Setup": self.rig, "Go/no-go": self.checklist}
        )

    def show_view(self, view: View) -> None:
        super().show_view(view)
        if (go := self.bar.places["go"]).action:
            go.setText(f"GO  ›  {go.action.label}")
        # The evening opens on the checklist, which gives way to the show when that or a practice starts.
        if self.operator.playing != self._playing:
            self._playing = self.operator.playing
            if not self._playing and view.actions:
                self.show_page(self.checklist)
            elif self.pages.currentWidget() is self.checklist:
                self.show_page(self.overview)
