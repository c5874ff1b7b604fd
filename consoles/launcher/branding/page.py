"""The Branding page: its fields, beside the show as the audience will see it."""

from consoles.launcher.branding.fields import BrandingFields
from consoles.launcher.draft import ShowDraft, format_titles, typed
from consoles.launcher.preview.page import PreviewedPage
from consoles.launcher.preview.switch import Switch
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu
from consoles.layouts import row
from showctl.offline import GamePreview, unfinished_game

SCENES = {"board": "Board", "titles": "Titles", "question": "Question", "scores": "Standings"}


class BrandingPage(PreviewedPage):
    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        super().__init__()
        self._draft, self._fields = draft, BrandingFields(draft, tasks)
        self._scene = Switch(SCENES, self._show)
        names = (format_titles().get(typed(draft.game(at), "format", str), "") for at in range(len(draft.games)))
        self._game = Menu({at: f"Game {at + 1}: {name}" for at, name in enumerate(names)}, 0, lambda _: self._read())
        self._game.setAccessibleName("Game to preview")
        self.lay_out(self._fields, row(self._scene, None), self._game)
        self._game.setVisible(len(draft.games) > 1)
        self._fields.saved.connect(self._read)

    def build(self) -> None:
        self._fields.build()
        self._read()

    def _read(self) -> None:
        self._preview = GamePreview(unfinished_game(self._draft.path, self._game.value))
        self._show()

    def _show(self) -> None:
        self.programme.show_view(self._preview.scene(self._scene.value), self._preview.theme)
