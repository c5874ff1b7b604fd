"""Makes contact sheets of the crowd on air, from games that are really played.

python -m screens.crowd FOLDER [--theme NAME] [--kind KIND] [--hard]
python -m screens.crowd ../docs/images --stills
"""

import os
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, get_args

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from harness import scratch_folder, write_show
from screens.contact_sheet import HARD_CHOICES, HARD_NAMES, sheet
from screens.slides import frames
from showctl.content.shows.show import load_show
from showctl.content.shows.theme import load_theme
from showctl.engine.crowd.events import GuestChanged
from showctl.engine.crowd.simulation import SIMULATION, CrowdRehearsal
from showctl.engine.show import Show
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views
from showctl.protocol.crowd import Tally
from showctl.protocol.outputs import OutputKind
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.views import View

LINK = "http://192.168.1.20:8323/K7QM"
GAMES: dict[str, tuple[str, dict[str, Any]]] = {
    "jeopardy": ("jeopardy", {"players": ["Ana", "Ben", "Cy"]}),
    "fifth-grader": ("fifth-grader", {"players": ["Ana"]}),
    "tables": ("jeopardy", {"players": []}),
}
STILLS = {"jeopardy": ("join", "answering", "podium"), "fifth-grader": ("choices", "leaderboard"), "tables": ("board",)}
QUESTIONS_FIRST = 4
"""So that the leaderboards have some history."""


def crowd_views(name: str, *, hard: bool = False) -> dict[str, View]:
    """One view of each of the crowd's scenes in one of `GAMES`. `hard` has 5,000 guests, 500 tables and long names."""
    format, keys = GAMES[name]
    awkward = [each[:24].strip() for each in HARD_NAMES] if hard else []
    teams = [f"{awkward[n % 12][:20]} {n}" if hard else f"Table {n}" for n in range(1, 501 if hard else 16)]
    if hard and format == "jeopardy" and keys["players"]:
        keys = {"players": HARD_NAMES}
    with scratch_folder() as folder:
        plan = load_show(write_show(folder, format, seed=4, rules="tv", crowd={"teams": teams, "limit": 6000}, **keys))
    game = CrowdRehearsal(plan, 5000 if hard else 148)
    for number, guest in enumerate(game.show.evening.crowd.guests if hard and game.show.evening.crowd else (), 1):
        if number % 7 == 0:
            changed = structs.replace(guest, name=f"{awkward[number % 12][:19]} {number}", hidden=number % 5 == 0)
            game.director.note(SIMULATION, GuestChanged(number, changed))
    found = {slide: _view(game.show, slide) for slide in ("join", "rules")}
    found["no scores"] = _view(game.show, "leaderboard")
    for show in _played(game):
        view = _view(show)
        if (scene := _scene(view)) and scene not in found:
            found[scene] = view
            if scene == "revealed":
                found |= {"choices": _with_choices(view, hard=hard), "leaderboard": _view(show, "leaderboard")}
                found["tied podium"] = _view(show, "podium")
    return found | {slide: _view(game.show, slide) for slide in ("podium", "winners")}


def _played(game: CrowdRehearsal) -> Iterator[Show]:
    chance = Random(4)
    while moves := next_moves(game.show, chance):
        for move in moves:
            game.send(move)
            yield game.show
        game.wait(0.25)


def _view(show: Show, slide: str = "") -> View:
    view = Views(show.but(slide=show.evening.own_slide(slide, show.time)) if slide else show).view(AUDIENCE)
    assert view.crowd
    return structs.replace(view, crowd=structs.replace(view.crowd, link=LINK))


def _scene(view: View) -> str:
    assert view.crowd
    question, banner = view.crowd.question, view.stage.banner
    if banner and banner.kind in ("standings", "winner"):
        return banner.kind
    if view.crowd.questions_played < QUESTIONS_FIRST or (banner and not question):
        return ""
    if question is None:
        return "board" if view.phase == "board" else ""
    if question.wagers:
        return "wagers"
    return "revealed" if question.result else "answering" if question.open else "closed"


def _with_choices(view: View, *, hard: bool) -> View:
    """The sample questions have none."""
    crowd, card = view.crowd, view.stage.card
    assert crowd
    assert card
    assert crowd.question
    result = crowd.question.result
    assert result
    assert view.stage.result
    choices = HARD_CHOICES if hard else ("Mercury", "Venus", "Mars", "Jupiter")
    wrong = result.answered - result.right
    counts = (wrong // 2, result.right, wrong // 3, wrong - wrong // 2 - wrong // 3)
    tallies = tuple(Tally(text, counts[index], index == 1) for index, text in enumerate(choices))
    question = structs.replace(crowd.question, result=structs.replace(result, tallies=tallies))
    card = structs.replace(card, text="Which planet is the hottest?", choices=choices, response=choices[1])
    stage = structs.replace(view.stage, card=card, answers=(), result=structs.replace(view.stage.result, choice=1))
    return structs.replace(view, stage=stage, crowd=structs.replace(crowd, question=question))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--theme", default="midnight", help="A name or a file.")
    parser.add_argument("--kind", action="append", choices=(*get_args(OutputKind), "browser"))
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--hard", action="store_true", help="5,000 guests, 500 tables, and long names.")
    parser.add_argument("--stills", action="store_true", help="Only the picture for the docs.")
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication([])
    arguments.folder.mkdir(parents=True, exist_ok=True)
    theme, chosen = load_theme(arguments.theme, None, Path.cwd()), []
    for name in arguments.game or GAMES:
        views = crowd_views(name, hard=arguments.hard)
        if arguments.stills:
            chosen += frames("programme", [views[each] for each in STILLS[name]], theme)
            continue
        for kind in arguments.kind or ["programme"]:
            stem = f"crowd-{name}-{Path(arguments.theme).stem}-{kind}{'-hard' if arguments.hard else ''}"
            sheet(frames(kind, list(views.values()), theme)).save(str(arguments.folder / f"{stem}.png"), quality=80)
            print(arguments.folder / f"{stem}.png")
    if chosen:
        picture = sheet(chosen).scaledToWidth(1500, Qt.TransformationMode.SmoothTransformation)
        picture.save(str(arguments.folder / "crowd-on-air.jpg"), quality=86)


if __name__ == "__main__":
    main()
