"""Draws the launcher's editor, import, running order, players, branding and crowd pages for the manual."""

import os
import shutil
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QLabel

from consoles.launcher.crowd.page import CrowdPage
from consoles.launcher.crowd.switch import turn_on
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import CROWD, LOOK, MUSIC, PLAYERS, RUNNING_ORDER, Page
from consoles.launcher.music_page import MusicPage
from consoles.launcher.order.edited_order import EditedOrder
from consoles.launcher.order.line_list import LineList
from consoles.launcher.preview import ProgrammePreview
from consoles.launcher.questions.workspace import Workspace
from consoles.launcher.setup.summary import set_phones
from consoles.launcher.show_page import ShowPage
from consoles.launcher.window import Launcher
from consoles.style import make_application
from graphics.sound.playlist import own_bed
from harness import OFF_SCREEN, free_port, scratch_folder
from screens.people import NAMES, people_keys
from showctl.offline import Spot, prepare_game, write_show

SETTLE_MS = 1000
PRIZES = "First place: A harbour cruise\nSecond place: Dinner at the Boathouse\nBest team name: A box of fudge"
COLLEAGUES_FILE = """Topic;Question;Option 1;Option 2;Option 3;Correct;Checked by
Harbours;Which city's harbour has an opera house shaped like sails?;Oslo;Sydney;Cape Town;2;Sam
Harbours;Which is Europe's busiest seaport?;Rotterdam;Hamburg;Genoa;1;Sam
Knots;Which knot makes a loop that will not slip?;Reef knot;Clove hitch;Bowline;3;
Knots;A knot is one what an hour?;Nautical mile;League;Fathom;1;Sam
Lights;Where did the ancient Pharos lighthouse stand?;Rhodes;Alexandria;Athens;2;
"""


def wait_for(condition: Callable[[], object]) -> None:
    """Also lets whatever follows from it be drawn."""
    loop, held = QEventLoop(), False
    while not held:
        held = bool(condition())
        QTimer.singleShot(SETTLE_MS, loop.quit)
        loop.exec()


def plan_the_evening(draft: ShowDraft) -> int:
    """Adds a break and prizes, and gives the prizes' line."""
    order = EditedOrder(draft)
    order.select(next(index for index, line in enumerate(order.listing.lines) if line.item.kind == "standings"))
    order.add_break()
    order.select(1)
    order.add_slide("prizes", text=PRIZES, notes="The cruise is for two, and must be taken by June.")
    return order.index


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    out = parser.parse_args().folder
    os.environ.update(OFF_SCREEN)
    with scratch_folder() as folder:
        show = write_show(folder / "show", format="jeopardy", rules="tv", title="Harbour quiz night")
        (draft := ShowDraft(show)).add_game(prepare_game(show, "fifth-grader", "tv", sample=True).keys)
        draft.set_game(1, title="5th Grader")
        (folder / "harbours.csv").write_text(COLLEAGUES_FILE, encoding="utf-8")
        make_application()
        window = Launcher(free_port())
        window.resize(1440, 860)
        window.show()
        window.open(show)
        wait_for(lambda: window.findChild(Workspace))
        page, workspace = window.findChild(ShowPage), window.findChild(Workspace)
        assert page and workspace
        workspace.go_to(Spot(0, 1, 1))
        wait_for(lambda: any("Sample" in label.text() for label in window.findChildren(QLabel)))
        window.grab().save(str(out / "editor.png"))
        window.open(folder / "harbours.csv")
        wait_for(lambda: any("Sydney" in label.text() for label in window.findChildren(QLabel)))
        window.grab().save(str(out / "import.png"))
        prizes = plan_the_evening(draft)
        page.open(Page(RUNNING_ORDER))
        window.findChildren(LineList)[0].setCurrentRow(prizes)
        wait_for(lambda: any(each.isVisible() and each.drawn for each in window.findChildren(ProgrammePreview)))
        window.grab().save(str(out / "running-order.png"))
        draft.set_branding({("main_colour",): "#4B1E78", ("accent_colour",): "#FFB81C", ("currency",): "{amount}"})
        page.open(Page(LOOK))
        wait_for(lambda: any(each.isVisible() and each.drawn for each in window.findChildren(ProgrammePreview)))
        window.grab().save(str(out / "branding.png"))
        for name in ("Harbour lights", "Slow tide"):
            shutil.copy(own_bed("walk_in", "studio").path, draft.folder / f"{name}.opus")
        draft.set_music("walk_in", ["Harbour lights.opus", "Slow tide.opus"])
        page.open(Page(MUSIC))
        wait_for(lambda: window.findChild(MusicPage))
        window.grab().save(str(out / "music.png"))
        draft.set_players(None, NAMES[:4], people_keys(draft.folder, NAMES[:4], "dark")["people"])
        draft.set("logo", "logo.png")
        draft.set_branding({("main_colour",): None, ("accent_colour",): None})
        page.open(Page(PLAYERS))
        wait_for(lambda: any(each.isVisible() and each.drawn for each in window.findChildren(ProgrammePreview)))
        window.grab().save(str(out / "players.png"))
        turn_on(draft, {"teams": [f"Table {number}" for number in range(1, 16)], "team_size": 10})
        set_phones(draft.rig, True)
        page.open(Page(CROWD))
        wait_for(lambda: window.findChild(CrowdPage))
        window.grab().save(str(out / "crowd-page.png"))
        window.close()


if __name__ == "__main__":
    main()
