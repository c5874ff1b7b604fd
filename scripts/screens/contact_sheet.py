"""Renders every scene of both games in every theme, for a designer to look at.

python -m screens.contact_sheet FOLDER [--theme NAME] [--kind KIND] [--hard] [--players N] [--frames]
python -m screens.contact_sheet ../docs/images --stills
"""

import os
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, get_args

from msgspec import structs
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from graphics.art.brushes import resized
from graphics.canvas import Canvas
from graphics.layout.features import featured
from harness import FORMATS, scratch_folder, write_show
from showctl.content.shows.show import load_show
from showctl.content.shows.template import sample_show
from showctl.content.shows.theme import load_theme, theme_names
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views
from showctl.protocol.outputs import OutputKind, OutputSettings
from showctl.protocol.panels import Media
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.theme import Theme
from showctl.protocol.views import Slide, View

HARD_NAMES = [
    "The Worshipful Company of Quiz Wranglers and Their Friends 2", "W" * 30, "Zoë Ångström-Dvořák", "東京クイズ研究会",
    "فريق النجوم", "חכמי חלם", "Nguyễn Thị Hằng", "<b>100% #1?</b>", "Al", "Les Éléphants", "Ψ", "Kim & Kay",
]  # fmt: skip
HARD_CLUES = (
    ("Written by a committee that was paid by the word, this clue wanders from the Øresund to São Tomé and back. " * 3)[
        :300
    ],
    "この山は日本で最も高く、静岡県と山梨県にまたがり、古くから信仰と芸術の対象とされてきました。" * 2,
    "هذا النهر هو الأطول في أفريقيا، ويمر بعدة دول قبل أن يصب في البحر الأبيض المتوسط عند مصر.",
)
HARD_CHOICES = ("Llanfairpwllgwyngyll, on the isle of Anglesey", "富士山", "نهر النيل", "None of these, or all of them")
STILLS: dict[str, tuple[str, Callable[[View], object], float]] = {
    "board": ("jeopardy", lambda view: view.phase == "board", 0.07),
    "buzz": ("jeopardy", lambda view: any(lamp.margin_ms for lamp in view.lamps), 0.3),
    "daily-double": ("jeopardy", lambda view: view.phase == "daily-double", 0.5),
    "final": ("jeopardy", lambda view: view.stage.answers and view.stage.card and view.stage.card.revealed, 0),
    "grades": (
        "fifth-grader",
        lambda view: view.phase == "board" and any(row.score for row in view.stage.scores),
        0.15,
    ),
    "cheat": ("fifth-grader", lambda view: [each.verdict for each in view.stage.answers][1:] == ["right"], 0.5),
}
"""For the docs: a game, which of its views will do, and how far through those to go."""
STILL_KEYS: dict[str, dict[str, Any]] = {
    "jeopardy": {"rules": "tv", "people": {}},
    "fifth-grader": {"rules": "tv", "people": {}, "seed": 4, "options": {"pawns": ["apple", "globe", "books"]}},
}
PICTURE = Path(__file__).parents[2] / "docs/images/graphics-themes.jpg"
TILE = QSize(640, 360)
COLUMNS = 3


def play(format: str, seed: int = 1, **keys: Any) -> Iterator[View]:
    """Every view that the audience gets of a simulated game with the sample questions."""
    with scratch_folder() as folder:
        game, chance = Rehearsal(load_show(write_show(folder, format, seed=seed, **keys))), Random(seed)
    yield Views(game.show).view(AUDIENCE)
    while moves := next_moves(game.show, chance):
        for move in moves:
            game.send(move)
            yield Views(game.show).view(AUDIENCE)
        game.wait(0.25)


def moments(format: str, *, hard: bool = False, count: int = 12) -> list[View]:
    """One view of each different scene. `hard` gives them `count` awkward names and awkward questions."""
    found: dict[object, View] = {}
    players = HARD_NAMES[:count] if hard else ["Ana", "Ben", "Cy"]
    for rules in ("tv", "home"):
        for view in play(format, rules=rules, players=players):
            stage = view.stage
            turned = {answer.state == "shown" for answer in featured(stage.answers)}
            together = {answer.wager is None for answer in stage.answers[1:] if answer.focus and stage.answers[0].focus}
            kind = (stage.banner and stage.banner.kind, stage.result and stage.result.verdict, bool(stage.dice))
            found.setdefault((view.phase, *kind, frozenset(turned), frozenset(together)), view)
    views = list(found.values())
    views += [
        structs.replace(views[0], slide=Slide("holding"), rehearsal=True),
        structs.replace(views[0], slide=Slide("break", ends=views[0].time + 605)),
    ]
    return [_with_awkward_text(view, number) for number, view in enumerate(views)] if hard else views


def _with_awkward_text(view: View, number: int) -> View:
    stage, title = view.stage, "The Grand Annual Invitational Quiz of the Upper and Lower Thames Valley Societies"
    if stage.card:
        choices = HARD_CHOICES if number % 2 else ()
        card = structs.replace(stage.card, text=HARD_CLUES[number % 3], choices=choices, heading=title[:60])
        if number % 5 == 2:
            card = structs.replace(card, media=Media(str(PICTURE), "picture"))
        stage = structs.replace(stage, card=card)
    if stage.banner and stage.banner.kind in ("titles", "category"):
        stage = structs.replace(stage, banner=structs.replace(stage.banner, title=title))
    return structs.replace(view, stage=stage, title=title, rehearsal=view.rehearsal or number % 4 == 0)


def still(canvas: Canvas, view: View) -> QImage:
    canvas.picture.show(view, view.time + 1.2)
    canvas.picture.settle()
    return canvas.draw().copy()


def sheet(frames: list[QImage]) -> QImage:
    pitch = TILE + QSize(8, 8)
    image = QImage(pitch.width() * COLUMNS, pitch.height() * -(-len(frames) // COLUMNS), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        for number, frame in enumerate(frames):
            row, column = divmod(number, COLUMNS)
            place = QRect(column * pitch.width() + 4, row * pitch.height() + 4, TILE.width(), TILE.height())
            painter.fillRect(place, QColor("#6B625A"))
            painter.drawImage(place, resized(frame, TILE))
    return image


def branded_theme(format: str, theme: str | None = None) -> Theme:
    """With the colours that a new show gives its people, and the sample evening's logo."""
    logo = load_show(sample_show("evening")).theme.logo
    keys: dict[str, Any] = STILL_KEYS[format] | {"logo": logo} | ({"theme": theme} if theme else {})
    with scratch_folder() as folder:
        return load_show(write_show(folder, format, **keys)).theme


def write_stills(canvas: Canvas, folder: Path) -> None:
    games = {format: list(play(format, **STILL_KEYS[format])) for format in FORMATS}
    chosen = {}
    for name, (format, wanted, share) in STILLS.items():
        views = [view for view in games[format] if wanted(view)]
        chosen[name] = views[int(share * len(views))]
        canvas.picture.brief(branded_theme(format), canvas.picture.output)
        resized(still(canvas, chosen[name]), QSize(1280, 720)).save(str(folder / f"graphics-{name}.jpg"), quality=88)
    frames = []
    for name, theme in product(("board", "grades"), theme_names()):
        canvas.picture.brief(branded_theme(STILLS[name][0], theme), canvas.picture.output)
        frames.append(still(canvas, chosen[name]))
    sheet(frames).scaledToWidth(1500, Qt.TransformationMode.SmoothTransformation).save(
        str(folder / "graphics-themes.jpg"), quality=86
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--theme", action="append", help="A name or a file. By default, each of ours.")
    parser.add_argument("--kind", choices=get_args(OutputKind), default="programme")
    parser.add_argument("--hard", action="store_true", help="Long names, and long text in several scripts.")
    parser.add_argument("--players", type=int, default=12, help="How many of the long names, with --hard.")
    parser.add_argument("--frames", action="store_true", help="Also keep each frame at full size.")
    parser.add_argument("--stills", action="store_true", help="Only the pictures for the docs.")
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication([])
    arguments.folder.mkdir(parents=True, exist_ok=True)
    output = OutputSettings(kind=arguments.kind)
    canvas = Canvas(output, QSize(1920, 1080))
    if arguments.stills:
        write_stills(canvas, arguments.folder)
        return
    suffix = f"-hard-{arguments.players}" if arguments.hard else ""
    for format in FORMATS:
        views = moments(format, hard=arguments.hard, count=arguments.players)
        for theme in arguments.theme or theme_names():
            canvas.picture.brief(load_theme(theme, None, Path.cwd()), output)
            frames = [still(canvas, view) for view in views]
            stem = arguments.folder / f"{format}-{Path(theme).stem}-{arguments.kind}{suffix}"
            sheet(frames).save(f"{stem}.jpg", quality=90)
            for number, frame in enumerate(frames if arguments.frames else ()):
                frame.save(f"{stem}-{number + 1:02}.png", quality=90)
            print(f"{stem}.jpg")


if __name__ == "__main__":
    main()
