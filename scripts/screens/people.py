"""Draws people's pictures and the client's logo on every kind of display, with awkward files of our own making.

python -m screens.people FOLDER [--logo wide|badge|dark|white] [--players N] [--classmates N] [--browser] [--frames]
"""

import os
import shutil
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPainter

from graphics.art.brushes import blank, downward, draw_icon, painting, rounded
from graphics.art.lettering import family_of
from graphics.canvas import Canvas
from harness import FORMATS, scratch_folder, write_show
from screens.contact_sheet import HARD_NAMES, play, sheet, still
from showctl.content.shows.show import load_show
from showctl.protocol.outputs import OutputKind, OutputSettings
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

NAMES = ["Ana", "The Lab Rats", "Table 12", "Globetrotters", *HARD_NAMES[:8]]
EXIF_ORIENTATION, TURNED_LEFT = 0x0112, 6
MOMENTS: list[Callable[[View], object]] = [
    lambda view: view.phase == "titles",
    lambda view: view.phase == "board" and any(row.score for row in view.stage.scores),
    lambda view: any(lamp.margin_ms for lamp in view.lamps) or "spent" in [each.state for each in view.stage.helpers],
    lambda view: view.stage.card and sum(each.state == "shown" for each in view.stage.answers) > 1,
    lambda view: view.stage.banner and view.stage.banner.kind in ("standings", "winner"),
]


def write_logo(path: Path, kind: str) -> Path:
    """`wide` is light and `dark` is dark, both transparent. `white` is on white, and `badge` is square."""
    image = blank(600, 600) if kind == "badge" else blank(1700, 500)
    image.fill(QColor("white" if kind == "white" else "transparent"))
    font = QFont(family_of("Barlow"), weight=700)
    with painting(image) as painter:
        if kind == "badge":
            painter.fillPath(rounded(QRectF(20, 20, 560, 560), 280), QColor("#C8203C"))
            draw_icon(painter, "plane", QRectF(190, 80, 220, 220), "white")
        else:
            draw_icon(painter, "plane", QRectF(120, 130, 240, 240), "#F57A2A")
        font.setPixelSize(130 if kind == "badge" else 230)
        painter.setFont(font)
        painter.setPen(QColor("white" if kind in ("wide", "badge") else "#101828"))
        place = QRect(0, 290, 600, 160) if kind == "badge" else QRect(370, 0, 1250, 490)
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, "KITE" if kind == "badge" else "Paperkite")
    image.save(str(path))
    return path


def write_photo(path: Path, size: QSize) -> Path:
    """A head and shoulders, stored on its side as a phone stores a tall photo."""
    image, whole = blank(size.width(), size.height()), QRectF(0, 0, 300, 400)
    with painting(image, size.width() / 300) as painter:
        painter.fillRect(whole, downward(whole, (0, "#8FC4E8"), (1, "#E9D8B8")))
        shapes = [("#2D4A7A", 150, 400, 140, 150), ("#3B2418", 150, 155, 88, 100), ("#D9A279", 150, 175, 66, 82)]
        shapes += [("#22160F", 125, 165, 7, 8), ("#22160F", 175, 165, 7, 8), ("#FFFFFF", 150, 215, 22, 8)]
        for colour, left, top, across, down in shapes:
            painter.setBrush(QColor(colour))
            painter.drawEllipse(QPointF(left, top), across, down)
    upright = Image.frombytes("RGBA", size.toTuple(), bytes(image.constBits()), "raw", "BGRA").convert("RGB")
    exif = Image.Exif()
    exif[EXIF_ORIENTATION] = TURNED_LEFT
    upright.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif)
    return path


def write_team_logo(path: Path, icon: str) -> Path:
    image = blank(400, 400)
    with QPainter(image) as painter:
        draw_icon(painter, icon, QRectF(60, 60, 280, 280), "#16204A")
    image.save(str(path))
    return path


def people_keys(folder: Path, names: list[str], logo: str) -> dict[str, Any]:
    """Every third person has no picture."""
    photo = write_photo(folder / "photo.jpg", QSize(3000, 4000))
    logos = write_team_logo(folder / "flask.png", "flask"), write_team_logo(folder / "globe.png", "globe")
    pictures = cycle([photo, logos[0], "", logos[1], write_logo(folder / "team.png", "white"), ""])
    people = {name: {"picture": str(picture)} for name, picture in zip(names, pictures, strict=False)}
    return {"players": names, "people": people, "logo": str(write_logo(folder / "logo.png", logo))}


def shots(folder: Path, format: str, keys: dict[str, Any]) -> tuple[Theme, list[View]]:
    views = list(play(format, 4, rules="tv", **keys))
    found = (next(filter(wanted, views), views[-1]) for wanted in MOMENTS)
    return load_show(write_show(folder, format, rules="tv", **keys)).theme, list(found)


def in_qt(theme: Theme, views: list[View]) -> Iterator[QImage]:
    seat = next((each.seat for each in views[2].stage.helpers if each.state == "spent"), 2)
    wanted: list[tuple[OutputKind, int, list[View]]] = [("programme", 1, views), ("overlay", 1, views[1:4])]
    wanted += [("podium", 1, views[2:4]), ("podium", seat, views[2:3]), ("stage", 1, views[2:3])]
    for kind, seat, some in wanted:
        canvas = Canvas(output := OutputSettings(kind=kind, seat=seat), QSize(1920, 1080))
        canvas.picture.brief(theme, output)
        yield from (still(canvas, view) for view in some)
        canvas.close()


def in_browser(theme: Theme, views: list[View]) -> Iterator[QImage]:
    from playwright.sync_api import sync_playwright

    from screens.browser_overlay import BrowserOverlay

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        overlay = BrowserOverlay(browser.new_page(viewport={"width": 1920, "height": 1080}))
        yield from (overlay.still(view, theme) for view in views)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--logo", choices=("wide", "badge", "dark", "white"), default="wide")
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--classmates", type=int, help="So many, all answering against the player.")
    parser.add_argument("--format", choices=FORMATS, action="append")
    parser.add_argument("--browser", action="store_true", help="The browser overlay, in place of the displays.")
    parser.add_argument("--frames", action="store_true", help="Also keep each frame at full size.")
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication([])
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with scratch_folder() as folder:
        for format in arguments.format or FORMATS:
            keys = people_keys(folder, NAMES[: arguments.players], arguments.logo)
            if arguments.classmates and format == "fifth-grader":
                names = [f"Classmate {number + 1}" for number in range(arguments.classmates)]
                keys["options"] = {"classmates": names, "class_score": True, "extra_lives": 2, "play_on": True}
            frames = list((in_browser if arguments.browser else in_qt)(*shots(folder, format, keys)))
            stem = (
                arguments.folder
                / f"{format}-{arguments.players}-{arguments.logo}{'-browser' if arguments.browser else '-qt'}"
            )
            sheet(frames).save(f"{stem}.png")
            for number, frame in enumerate(frames if arguments.frames else ()):
                frame.save(f"{stem}-{number + 1:02}.png", quality=90)
            print(f"{stem}.png")


if __name__ == "__main__":
    main()
