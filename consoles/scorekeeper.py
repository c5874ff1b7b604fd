"""The scorekeeper's console, from which the whole show can be run with the keyboard alone."""

from consoles.layouts import holder, row
from consoles.panels.player_summaries import player_summaries
from consoles.panels.players import MAX_PLAYERS_BESIDE_STAGE, Players
from consoles.panels.stage import StagePanel
from consoles.shell.cover import PrivacyCover
from consoles.shell.keyboard_console import KeyboardConsole
from graphics.source import ShowSource
from showctl.protocol.views import View


class ScorekeeperConsole(KeyboardConsole):
    def __init__(self, source: ShowSource, cover: PrivacyCover | None = None, *, alone: bool = False) -> None:
        super().__init__(source, cover)
        self.stage, self.players = StagePanel(self.operator), Players(self.operator)
        self._game = row(self.stage, self.players)
        self.form.pointed.connect(self.stage.board.point)
        pages = {"Game": holder(self._game), "Disputes": self.disputes, "Setup": self.rig}
        self.add_pages(pages | {"Go/no-go": self.make_checklist()} if alone else pages)

    def show_view(self, view: View) -> None:
        super().show_view(view)
        writing, count = bool(view.stage.answers), len(player_summaries(view))
        share = (
            80 if count > MAX_PLAYERS_BESIDE_STAGE else (58 if writing else 46) if count > 6 else 38 if writing else 32
        )
        self._game.setStretch(0, 100 - share)
        self._game.setStretch(1, share)
