"""Makes contact sheets of every kind of slide, from an evening that is really played.

python -m screens.slides FOLDER [--theme NAME] [--kind KIND] [--hard] [--players N]
python -m screens.slides ../docs/images --stills
"""

import os
from argparse import ArgumentParser
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any, get_args

from msgspec import structs
from PIL import Image, ImageDraw, ImageOps
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage

from graphics.canvas import Canvas
from harness import FORMATS, scratch_folder, write_show
from screens.browser_overlay import browser_overlay
from screens.contact_sheet import HARD_NAMES, sheet, still
from showctl.content.shows.show import load_show
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views
from showctl.protocol.outputs import OutputKind, OutputSettings
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

SLIDES: dict[str, dict[str, Any]] = {
    "welcome": {},
    "rules": {},
    "players": {},
    "prizes": {"text": "First place: A weekend for two by the sea\nSecond place: A hamper\nBest team name: Cake"},
    "sponsors": {"media": ["sponsor.png", "venue.png"], "text": "Please visit their stalls"},
    "donors": {"kind": "sponsors", "text": "Harbour Books\nThe Corner Bakery"},
    "raffle": {"title": "The raffle", "text": "Tickets are on sale at the bar", "minutes": 5},
    "notices": {"title": "Before we start", "text": "Phones on silent, please\nThe exits are behind you\nEat at nine"},
    "cause": {"title": "Why we are here", "text": "Every ticket buys a book for the library.", "media": "venue.png"},
    "venue": {"title": "Last summer’s trip", "media": "venue.png"},
    "poster": {"media": "venue.png"},
    "thanks": {},
    "winners": {},
}
LONG_TITLE = ("The Grand Annual Invitational Quiz of the Upper and Lower Thames Valley Societies, " * 3)[:200]
LONG_TEXT = ("A committee that was paid by the word wrote <b>this</b> notice & would not cut any of it. " * 23)[:2000]
HARD_SLIDES: dict[str, dict[str, Any]] = {
    "welcome": {"title": LONG_TITLE, "text": LONG_TEXT[:120], "minutes": 90},
    "rules": {"media": "venue.png", "text": LONG_TEXT[:100]},
    "prizes": {"text": "\n".join(f"Place {place}: {LONG_TEXT[: 12 + 5 * place]}" for place in range(1, 15))},
    "notices": {"title": LONG_TITLE, "text": LONG_TEXT, "minutes": 5},
    "cause": {"title": "لماذا نحن هنا", "text": "كل تذكرة تشتري كتابا لمكتبة المدرسة. " * 9, "media": "venue.png"},
    "venue": {"title": "A missing picture", "text": "Its text airs.", "media": "missing.png"},
    "raffle": {"title": "Winning tickets", "text": "\n".join(map(str, range(100, 600)))},
    "poster": {"media": "venue.png", "minutes": 2},
}
STILLS = (("welcome", "players", "winners"), ("rules", "cause", "break"))
"""For the docs, in each format."""


def slide_views(
    folder: Path, format: str, players: list[str], *, hard: bool = False, **keys: Any
) -> tuple[dict[str, View], Theme]:
    """Each slide by name and a break before and after zero, with their theme. Pictures are put in the folder."""
    write_pictures(folder)
    slides = SLIDES | (HARD_SLIDES if hard else {})
    other = next(each for each in FORMATS if each != format)
    questions = str(files("showctl.config") / "shows" / other / "questions.csv")
    games = [
        {"title": "First half"},
        {"title": "Second half", "format": other, "questions": questions, "break_minutes": 10},
    ]
    keys = {"rules": "tv", "logo": "client.png", "players": players, "slides": slides, "game": games} | keys
    game = Rehearsal(load_show(write_show(folder, format, **keys)))
    show = game.show
    views = {name: Views(show.but(slide=show.evening.own_slide(name, 0))).view(AUDIENCE) for name in slides}
    played = {view.slide.template or view.slide.kind: view for view in _played(game) if view.slide}
    views["winners"] = structs.replace(played["winners"], style=views["welcome"].style)
    views["break"] = played["break"]
    views["break-over"] = structs.replace(played["break"], time=played["break"].time + 600)
    return views, show.plan.theme


def _played(game: Rehearsal) -> Iterator[View]:
    chance = Random(1)
    while moves := next_moves(game.show, chance):
        for move in moves:
            game.send(move)
        game.wait(0.25)
        if game.show.covering:
            yield Views(game.show).view(AUDIENCE)


def write_pictures(folder: Path) -> None:
    """A landscape, a sponsor's logo and a client's."""
    landscape = ImageOps.colorize(Image.linear_gradient("L").resize((1920, 1080)), "#2B5FB8", "#FFC58A")
    pen = ImageDraw.Draw(landscape)
    pen.ellipse((1230, 380, 1510, 660), "#FFF1C4")
    pen.polygon([(0, 1080), (0, 760), (480, 430), (960, 800), (1420, 600), (1920, 840), (1920, 1080)], "#33497A")
    pen.polygon([(0, 1080), (0, 940), (760, 740), (1500, 960), (1920, 880), (1920, 1080)], "#1B2947")
    landscape.save(folder / "venue.png", compress_level=1)
    for name, text, colour in (("sponsor", "Harbour Books", "#14507A"), ("client", "Riverside", "#FFFFFF")):
        logo = Image.new("RGBA", (330 + 72 * len(text), 300))
        pen = ImageDraw.Draw(logo)
        pen.regular_polygon((140, 150, 135), 6, fill="#F26B3A")
        pen.ellipse((85, 95, 195, 205), colour)
        pen.text((300, 150), text, colour, anchor="lm", font_size=140, stroke_width=2)
        logo.save(folder / f"{name}.png")


def frames(kind: str, views: list[View], theme: Theme) -> list[QImage]:
    if kind == "browser":
        with browser_overlay() as overlay:
            return [overlay.still(view, theme) for view in views]
    canvas = Canvas(OutputSettings(kind=kind), QSize(1920, 1080))  # type: ignore[arg-type]
    canvas.picture.brief(theme, canvas.picture.output)
    return [still(canvas, view) for view in views]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--theme", default="midnight", help="A name or a file.")
    parser.add_argument("--kind", choices=(*get_args(OutputKind), "browser"), default="programme")
    parser.add_argument("--hard", action="store_true", help="Long names, and the longest text that is allowed.")
    parser.add_argument("--players", type=int, default=12, help="How many of the long names, with --hard.")
    parser.add_argument("--stills", action="store_true", help="Only the picture for the docs.")
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication([])
    arguments.folder.mkdir(parents=True, exist_ok=True)
    players = HARD_NAMES[: arguments.players] if arguments.hard else ["Ana", "Ben", "Cy"]
    theme_name = str(Path(arguments.theme).absolute()) if arguments.theme.endswith(".toml") else arguments.theme
    suffix, chosen = f"-hard-{arguments.players}" if arguments.hard else "", []
    for format, for_docs in zip(FORMATS, STILLS, strict=True):
        with scratch_folder() as folder:
            keys = {"theme": theme_name, "people": {players[0]: {"picture": "venue.png"}}}
            views, theme = slide_views(folder, format, players, hard=arguments.hard, **keys)
            if arguments.stills:
                chosen += frames("programme", [views[name] for name in for_docs], theme)
                continue
            path = arguments.folder / f"slides-{format}-{Path(theme_name).stem}-{arguments.kind}{suffix}.jpg"
            sheet(frames(arguments.kind, list(views.values()), theme)).save(str(path), quality=90)
            print(path)
    if chosen:
        picture = sheet(chosen).scaledToWidth(1500, Qt.TransformationMode.SmoothTransformation)
        picture.save(str(arguments.folder / "graphics-slides.jpg"), quality=86)


if __name__ == "__main__":
    main()
