"""The Players page: its fields, beside the people as the audience will see them."""

from PySide6.QtCore import QTimer

from consoles.launcher.draft import ShowDraft, typed
from consoles.launcher.people.fields import PlayerFields
from consoles.launcher.people.renaming import person_key
from consoles.launcher.preview.page import PreviewedPage
from consoles.launcher.preview.switch import Switch
from consoles.launcher.tasks import Tasks
from consoles.layouts import row
from showctl.offline import GamePreview, unfinished_game
from showctl.protocol.outputs import OutputSettings

SCENES = {"board": "Board", "scores": "Standings", "podium": "Podium", "overlay": "Overlay"}
TYPING_PAUSE_MS = 250


class PlayersPage(PreviewedPage):
    def __init__(self, draft: ShowDraft, tasks: Tasks, index: int) -> None:
        super().__init__()
        self._draft, self._index = draft, index
        self._fields, self._scene = PlayerFields(draft, tasks, index), Switch(SCENES, self._show)
        self.lay_out(self._fields, row(self._scene, None))
        self._soon = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._soon.timeout.connect(self._read)
        self._fields.saved.connect(self._soon.start)
        self._fields.chosen.connect(self._show)

    def build(self) -> None:
        self._fields.build()
        self._read()

    def _read(self) -> None:
        plan = unfinished_game(self._draft.path, self._index)
        self._preview, draft = GamePreview(plan), self._draft
        self._seats = [player.name for player in plan.games[0].players]
        # The winners of earlier games come first, and have their colours from those games.
        names = self._seats[self._fields.seats_to_be_won() :]
        listed = {person_key(name) for game in self._fields.lineups() for name in game}
        names += (name for name in typed(draft.keys, "people", dict) if person_key(name) not in listed)
        self._fields.show_people(names, plan.theme)
        self._show()

    def _show(self) -> None:
        scene, name = self._scene.value, self._fields.chosen_name
        seat = self._seats.index(name) + 1 if name in self._seats else 1
        output = OutputSettings(kind=scene if scene in ("podium", "overlay") else "programme", seat=seat)
        view = self._preview.scene("scores" if scene == "scores" else "question" if scene == "overlay" else "board")
        self.programme.show_view(view, self._preview.theme, output)
