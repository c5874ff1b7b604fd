"""Draws views with the browser overlay's own files, with no show running, and makes contact sheets of them.

python -m screens.browser_overlay FOLDER [--theme NAME] [--hard] [--players N]
"""

import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec
from msgspec import structs
from playwright.sync_api import Page, Route, sync_playwright
from PySide6.QtGui import QImage

from consoles.web.assets import PAGES
from consoles.web.qr_codes import qr_svg
from graphics.small_copies import small_logo, small_portrait
from harness import FORMATS
from screens.contact_sheet import moments, sheet
from showctl.content.shows.theme import load_theme
from showctl.protocol.media import ShowFile
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

DRAW = """async ([view, theme]) => {
    const { drawFrame } = await import("/pages/overlay/frame.js");
    const draw = () => drawFrame(view, theme, view.time + 1.2, (player, score) => score);
    draw();
    if (document.fonts.status === "loading") {
        await new Promise((done) => document.fonts.addEventListener("loadingdone", done, { once: true }));
    }
    const load = (src) => Object.assign(new Image(), { src });
    const portraits = theme.people.filter((each) => each.picture).map((each) => load(each.picture));
    await Promise.allSettled([...document.images, ...portraits].map((image) => image.decode()));
    for (const animation of document.getAnimations()) animation.finish();
    draw();
}"""


class BrowserOverlay:
    """Takes over a page. Its requests are answered from files, so nothing listens on a port."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._files: list[str] = []
        self._crowd_link = ""
        page.route("**/*", self._answer)
        page.goto("http://127.0.0.1/pages/overlay.html")

    def show(self, view: View, theme: Theme | None = None) -> Page:
        """Draws a view, and waits until it is at rest."""
        self._crowd_link = view.crowd.link if view.crowd else ""
        kind = "logos" if view.slide and view.slide.template == "sponsors" else "files"
        offered = view.with_files(lambda file: ShowFile(self._offer(file).path.replace("files", kind)))
        sent = offered, self._as_sent(theme or Theme())
        self.page.evaluate(DRAW, msgspec.json.decode(msgspec.json.encode(sent)))
        return self.page

    def still(self, view: View, theme: Theme | None = None) -> QImage:
        return QImage.fromData(self.show(view, theme).screenshot(omit_background=True))

    def _as_sent(self, theme: Theme) -> Theme:
        """With the addresses of small copies, as the gateway sends it."""
        sent = theme.with_files(self._offer)
        people = (structs.replace(each, picture=each.picture.replace("files", "portraits")) for each in sent.people)
        return structs.replace(sent, logo=sent.logo.replace("files", "logos"), people=tuple(people))

    def _offer(self, file: ShowFile) -> ShowFile:
        if file.path not in self._files:
            self._files.append(file.path)
        return ShowFile(f"/files/{self._files.index(file.path)}")

    def _answer(self, route: Route) -> None:
        match unquote(urlsplit(route.request.url).path).split("/")[1:]:
            case ["pages", "overlay", "main.js"]:
                route.fulfill(body="", content_type="text/javascript")
            case ["pages", *parts]:
                route.fulfill(path=PAGES.joinpath(*parts))
            case ["fonts", package, name]:
                route.fulfill(path=str(files(f"fontpkg_{package}") / "files" / name))
            case ["logos" | "portraits" as kind, number]:
                copy = (small_logo if kind == "logos" else small_portrait)(self._files[int(number)])
                route.fulfill(body=copy, status=200 if copy else 404)
            case [_, "qr.svg"]:
                route.fulfill(body=qr_svg(self._crowd_link), content_type="image/svg+xml")
            case ["files", number] if Path(self._files[int(number)]).is_file():
                route.fulfill(path=self._files[int(number)])
            case _:
                route.fulfill(status=404)


@contextmanager
def browser_overlay() -> Iterator[BrowserOverlay]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield BrowserOverlay(browser.new_page(viewport={"width": 1280, "height": 720}))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--theme", default="midnight", help="A name or a file.")
    parser.add_argument("--hard", action="store_true", help="Long names, and long text in several scripts.")
    parser.add_argument("--players", type=int, default=12, help="How many of the long names, with --hard.")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    theme = load_theme(arguments.theme, None, Path.cwd())
    suffix = f"-hard-{arguments.players}" if arguments.hard else ""
    with browser_overlay() as overlay:
        for format in FORMATS:
            views = moments(format, hard=arguments.hard, count=arguments.players)
            path = arguments.folder / f"{format}-{Path(arguments.theme).stem}-browser{suffix}.jpg"
            sheet([overlay.still(view, theme) for view in views]).save(str(path), quality=90)
            print(path)


if __name__ == "__main__":
    main()
