"""The pages of an open show, in the order of its menu."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from consoles.launcher.add_game import AddGame
from consoles.launcher.crowd.page import CrowdPage
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import (
    ADD_GAME,
    CROWD,
    LOOK,
    MUSIC,
    PAST_RUNS,
    PLAYERS,
    QUESTIONS,
    RULES,
    RUNNING_ORDER,
    SETUP,
    SHOW,
)
from consoles.launcher.files_page import FilesPage
from consoles.launcher.music_page import MusicPage
from consoles.launcher.order.page import OrderPage
from consoles.launcher.past_runs import PastRuns
from consoles.launcher.people.page import PlayersPage
from consoles.launcher.questions.page import QuestionsPage
from consoles.launcher.rules_page import RulesPage
from consoles.launcher.running import RunningShow
from consoles.launcher.setup.page import SetupEditor
from consoles.launcher.tasks import Tasks


@dataclass(frozen=True)
class Context:
    draft: ShowDraft
    tasks: Tasks
    running: RunningShow
    game: int


@dataclass(frozen=True)
class PageKind:
    """How to make a page, which is a widget with whichever of these it needs:

    - `saved`, a signal that it changed the show's files, upon which the show is checked again;
    - `build()`, called once it is made;
    - `mark(faults)`, given its own faults after each check;
    - `show_problem()`, called when the user asks to be shown one;
    - `flush()`, called to save what is pending before it is left, and before the show is started, copied or packed;
    - `leave()`, called when it is left;
    - `refresh()`, called when another program has changed the show. A page without it is made again.
    """

    make: Callable[[Context], QWidget]
    wide: bool = False
    """It takes all the room and does its own scrolling. The list of problems is folded away."""
    while_running: bool = False
    """It can be used while the show runs."""


def _branding_page(at: Context) -> QWidget:
    from consoles.launcher.branding.page import BrandingPage  # Its sounds need NumPy, which is slow to import.

    return BrandingPage(at.draft, at.tasks)


GAME_PAGES = {
    QUESTIONS: PageKind(lambda at: QuestionsPage(at.draft, at.tasks, at.running, at.game), wide=True),
    RULES: PageKind(lambda at: RulesPage(at.draft, at.tasks, at.game)),
    PLAYERS: PageKind(lambda at: PlayersPage(at.draft, at.tasks, at.game), wide=True),
}
SHOW_PAGES = {
    RUNNING_ORDER: PageKind(lambda at: OrderPage(at.draft, at.tasks), wide=True),
    CROWD: PageKind(lambda at: CrowdPage(at.draft, at.tasks, at.running.usual_port)),
    LOOK: PageKind(_branding_page, wide=True),
    MUSIC: PageKind(lambda at: MusicPage(at.draft, at.tasks)),
    SETUP: PageKind(lambda at: SetupEditor(at.draft, at.tasks, at.running.usual_port)),
    SHOW: PageKind(lambda at: FilesPage(at.draft, at.tasks)),
    PAST_RUNS: PageKind(lambda at: PastRuns(at.tasks, at.running), while_running=True),
}
ALL_PAGES = GAME_PAGES | SHOW_PAGES | {ADD_GAME: PageKind(lambda at: AddGame(at.draft, at.tasks))}
