"""A show with every kind of file, and what can befall its folder."""

import json
import sqlite3
import zlib
from contextlib import closing
from importlib.resources import files

from tests.graphics.looking import write_picture, write_tone
from tests.support import eventually, write_show

MAGENTA, CYAN, RED = (255, 0, 255), (0, 255, 255), (255, 0, 0)
THEME = 'logo = "art/logo.png"\n[studio]\ntitle_font = "art/ours.ttf"\n[sounds]\nbuzz = "art/horn.wav"\n'
OPTIONS = {"daily_doubles": [0], "values": [[200, 400]], "buzz_seconds": 0, "response_seconds": 0}


def write_media_show(folder, second="", title="Birds"):
    """A1 has a magenta picture and a cyan answer, A2 has `second`, and the logo is red."""
    for name in ("media", "art"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    write_picture(folder / "media/shadow.png")
    write_picture(folder / "media/owl.png", "cyan")
    write_picture(folder / "art/logo.png", "red")
    write_tone(folder / "art/horn.wav", 0.1)
    font = next(each for each in sorted((files("fontpkg_bitter") / "files").iterdir()) if each.name.endswith(".ttf"))
    (folder / "art/ours.ttf").write_bytes(font.read_bytes())
    (folder / "ours.toml").write_text(THEME)
    sheet = (
        "round,category,clue,response,media,answer media\n"
        f"1,Birds,Whose shadow?,Owl,media/shadow.png,media/owl.png\n1,Birds,It sings,Lark,{second},\n"
        "1,Bats,It hangs,Fruit bat,,\n1,Bats,It bites,Vampire,,\nfinal,Last,The end,Dodo,,\n"
    )
    return write_show(folder, questions=sheet, title=title, theme="ours.toml", rules="tv", options=OPTIONS)


def as_version_1(log, folder, windows_folder=None):
    """Leaves a log with only absolute paths and the hashes of media, as version 1.0 wrote it."""

    def older(node):
        if isinstance(node, dict):
            return {key: older(value) for key, value in node.items() if key not in ("hint", "files")}
        if isinstance(node, list):
            return list(map(older, node))
        if windows_folder and isinstance(node, str) and node.startswith(str(folder)):
            return windows_folder + node.removeprefix(str(folder)).replace("/", "\\")
        return node

    with closing(sqlite3.connect(log)) as database, database:
        for seq, body in database.execute("SELECT seq, body FROM records").fetchall():
            body = json.dumps(older(json.loads(body)))
            database.execute(
                "UPDATE records SET body = ?, checksum = ? WHERE seq = ?", (body, zlib.crc32(body.encode()), seq)
            )


def media_section(crew):
    return eventually(lambda: crew.sections.get("Media"))
