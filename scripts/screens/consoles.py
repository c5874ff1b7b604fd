"""Draws every console in every phase of the sample shows, as PNG files to look through."""

import os
from argparse import ArgumentParser
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random

import tomlkit
from msgspec import structs

from consoles.style import make_application
from consoles.windows import make_console
from graphics.source import ShowSource
from harness import FORMATS, scratch_folder, write_show
from showctl.content.shows.show import load_show
from showctl.content.shows.template import sample_show
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.setup import MAX_PLAYERS
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views, find_viewer
from showctl.protocol.messages import Viewed
from showctl.protocol.roles import PRODUCER
from showctl.protocol.views import View

SEED = 5
SCREENS = {
    "host": ("host", 1280, 800),
    "host-upright": ("host", 800, 1280),
    "scorekeeper": ("scorekeeper", 1280, 800),
    "producer": ("producer", 1280, 800),
}
SMALL_SCREENS = {
    "host-small": ("host", 720, 640),
    "host-small-upright": ("host", 768, 1024),
    "scorekeeper-small": ("scorekeeper", 800, 600),
    "producer-small": ("producer", 800, 600),
}
LONG_NAMES = ("Wolfgang Featherstonehaugh", "The Accounts Department", "Maximiliana Quizzington")
LONG_CLUE = (
    "Finished in 1869 after ten years of digging, this waterway of about 120 miles has no locks at all, and spares a "
    "ship sailing from London to Mumbai the long journey around the Cape of Good Hope; in 2021 a single container ship "
    "wedged itself across it and held up the trade of the world for six days"
)


def tour(format: str, *, crowded: bool, long_names: bool = False) -> Iterator[tuple[str, Views]]:
    """Plays a simulated game, and stops at each phase and each new set of the game's own controls."""
    sample = files("showctl.config") / "shows" / format
    keys = tomlkit.loads((sample / "show.toml").read_text(encoding="utf-8")).unwrap()
    keys |= {"seed": SEED, "questions": str(sample / keys["questions"])}
    if long_names:
        keys["players"] = LONG_NAMES
    with scratch_folder() as folder:
        game = Rehearsal(load_show(write_show(folder, **keys)))
    if crowded:
        for number in range(len(game.show.game.players), MAX_PLAYERS):
            game.send(["add-player", f"{LONG_NAMES[number % 3]} {number + 1}"])
    chance, seen, moves = Random(SEED), set(), list[str]()
    while True:
        views = Views(game.show)
        verbs = {action.words[0] for action in views.view(PRODUCER).actions if action.group in ("main", "player")}
        if (name := "-".join([views.phase, *sorted(verbs - {"next", "transcribe"})])) not in seen:
            seen.add(name)
            yield name, views
        if not (moves := moves or next_moves(game.show, chance)):
            return
        game.send(moves.pop(0))


def evening_tour() -> Iterator[tuple[str, Views]]:
    """Plays the sample evening, and stops at each place in its running order."""
    plan = load_show(sample_show("evening"))
    seeded = structs.replace(plan, games=tuple(structs.replace(each, seed=SEED) for each in plan.games))
    game, chance, place = Rehearsal(seeded), Random(SEED), None
    while True:
        if game.show.play.place != place:
            place = game.show.play.place
            yield game.show.item.name or game.show.item.kind, Views(game.show)
        if not (moves := next_moves(game.show, chance)):
            return
        for move in moves:
            game.send(move)
        game.wait(1)


def view_for(views: Views, role: str, *, crowded: bool) -> View:
    view = views.view(find_viewer(views.show, role))
    if crowded and (card := view.stage.card):
        card = structs.replace(card, text=LONG_CLUE, response="What is the Suez Canal?", notes="Accept “Suez” alone.")
        return structs.replace(view, stage=structs.replace(view.stage, card=card))
    return view


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--crowded", action="store_true", help="twelve players, long names and a long clue")
    parser.add_argument("--long-names", action="store_true", help="long names for the first three players too")
    parser.add_argument("--screen", choices=SCREENS | SMALL_SCREENS, action="append", help="only this one")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = make_application()
    for screen in arguments.screen or SCREENS:
        role, width, height = (SCREENS | SMALL_SCREENS)[screen]
        for format in (*FORMATS, "evening"):
            source = ShowSource()
            console = make_console(role, source)
            console.resize(width, height)
            console.show()
            stops = tour(format, crowded=arguments.crowded, long_names=arguments.long_names)
            for number, (name, views) in enumerate(evening_tour() if format == "evening" else stops, 1):
                source.time = views.show.time
                source.take(Viewed(view_for(views, role, crowded=arguments.crowded)))
                application.processEvents()
                console.grab().save(str(arguments.folder / f"{screen}-{format}-{number:02}-{name}.png"))
            console.close()


if __name__ == "__main__":
    main()
