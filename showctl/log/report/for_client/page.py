"""The client's results as one page that needs no other file."""

import re
from base64 import b64encode
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from showctl.content.pages import environment
from showctl.log.report.for_client.model import ClientResults, Picture
from showctl.log.report.for_client.plot import plot_of
from showctl.protocol.theme import FONT_FILES

BUNDLED_FONTS = {
    "atkinson hyperlegible": ("AtkinsonHyperlegible-Regular.ttf", "AtkinsonHyperlegible-Bold.ttf"),
    "barlow": ("Barlow-Regular.ttf", "Barlow-Bold.ttf"),
    "barlow condensed": ("BarlowCondensed-Medium.ttf", "BarlowCondensed-Bold.ttf"),
    "bitter": ("Bitter[wght].ttf",),
    "fredoka": ("Fredoka[wdth,wght].ttf",),
    "kalam": ("Kalam-Regular.ttf", "Kalam-Bold.ttf"),
}
"""Each family's regular and bold files, or its one variable file."""


def as_page(results: ClientResults) -> bytes:
    pages = environment("showctl.log.report.for_client", {person.name for person in results.people})
    pages.filters |= {"money": results.brand.money, "address": _address, "percent": lambda part: f"{100 * part:.2f}"}
    look = results.brand.look
    fonts = list(dict.fromkeys((look.title_font, look.text_font)))
    shared = {"results": results, "look": look, "say": results.brand.say, "plot_of": plot_of}
    page = pages.get_template("results.html", globals=shared).render(
        font_faces=Markup("\n".join(_font_faces(f"font-{number}", font) for number, font in enumerate(fonts))),
        title_font="font-0",
        text_font=f"font-{len(fonts) - 1}",
    )
    return page.encode()


def _address(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"


def _font_faces(family: str, font: str) -> str:
    """CSS that gives a theme's font the name `family`. One that we have no file for is asked of the reader's device."""
    contents: list[bytes] = []
    if names := BUNDLED_FONTS.get(font.casefold()):
        folder = files(f"fontpkg_{font.casefold().replace(' ', '_')}") / "files"
        contents = [(folder / name).read_bytes() for name in names]
    elif font.casefold().endswith(FONT_FILES):
        with suppress(OSError):
            contents = [Path(font).read_bytes()]
    else:
        escaped = re.sub(r"[^\w ]", lambda match: f"\\{ord(match[0]):06x}", font)
        return f'@font-face {{ font-family: {family}; src: local("{escaped}"); }}'
    weights = ("100 900",) if len(contents) == 1 else ("100 500", "600 900")
    return "\n".join(
        f"@font-face {{ font-family: {family}; font-weight: {weight}; "
        f"src: url(data:font/ttf;base64,{b64encode(content).decode()}); }}"
        for content, weight in zip(contents, weights, strict=False)
    )
